-- A column of a base part, and which of its table's columns that is, in a table whose parts are
-- matched by where their text stands. The part with most columns is the guide for the others.
with base_parts as (
    select doc_id, chain_id, base, extents, origin
    from chained_parts
    semi join (from chained_parts where by_text) using (doc_id, chain_id)
    where position = base
),

columns as (
    select
        doc_id,
        chain_id,
        base,
        unnest(extents) as extent,
        origin,
        first(extents) over fullest_first as guide,
        origin - first(origin) over fullest_first as shift
    from base_parts
    window fullest_first as (partition by doc_id, chain_id order by len(extents) desc, base)
),

paired as (
    select
        * exclude (guide),
        nearest_extent(guide, extent, shift) as nearest,
        extent_overlap(nearest, extent, shift) as overlap
    from columns
),

-- Of the columns nearest to one of the guide's, the best takes it. Others stand beside it.
assigned as (
    select
        *,
        first(extent.col) over nearby as best_col,
        first(overlap > 0 or extent.is_uncertain or nearest.is_uncertain) over nearby as is_taken,
        sign(if(is_taken, extent.col - best_col, extent.x0 - shift - nearest.x0)) as side
    from paired
    window nearby as (partition by doc_id, base, nearest.col order by overlap desc, extent.col)
),

-- Columns that the guide lacks are one where their text overlaps.
spaced as (
    select
        *,
        side <> 0 and extent.x0 - shift > max(extent.x1 - shift) over leftward as is_apart
    from assigned
    window leftward as (
        partition by doc_id, chain_id, nearest.col, side order by extent.x0 - shift, base
        rows between unbounded preceding and 1 preceding
    )
),

clustered as (
    select *, count(*) filter (is_apart) over across as cluster
    from spaced
    window across as (
        partition by doc_id, chain_id, nearest.col, side order by extent.x0 - shift, base
    )
),

ranked as (
    select
        *,
        row_number() over (
            partition by doc_id, base, nearest.col, side, cluster order by extent.col
        ) as rank
    from clustered
)

select
    doc_id,
    chain_id,
    base,
    extent.col as own_col,
    extent.x0 - origin as x0,
    extent.x1 - origin as x1,
    dense_rank() over across::integer - 1 as col
from ranked
window across as (partition by doc_id, chain_id order by nearest.col, side, cluster, rank)
