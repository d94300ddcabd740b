-- A column of a model part, and which of its table's columns that is, in a table whose parts are
-- matched by where their text stands. The part with most columns is the guide for the others.
with models as (
    select doc_id, head_id, model, extents, origin
    from chained_parts
    semi join (from chained_parts where by_ink) using (doc_id, head_id)
    where position = model
),

columns as (
    select
        doc_id,
        head_id,
        model,
        unnest(extents) as ink,
        origin,
        first(extents) over fullest_first as guide,
        origin - first(origin) over fullest_first as shift
    from models
    window fullest_first as (partition by doc_id, head_id order by len(extents) desc, model)
),

paired as (
    select
        * exclude (guide),
        nearest_ink(guide, ink, shift) as nearest,
        ink_overlap(nearest, ink, shift) as overlap
    from columns
),

-- Of the columns nearest to one of the guide's, the best takes it. Others stand beside it.
claimed as (
    select
        *,
        first(ink.col) over rivals as best_col,
        first(overlap > 0 or ink.is_vague or nearest.is_vague) over rivals as is_taken,
        sign(if(is_taken, ink.col - best_col, ink.x0 - shift - nearest.x0)) as side
    from paired
    window rivals as (partition by doc_id, model, nearest.col order by overlap desc, ink.col)
),

-- Columns that the guide lacks are one where their text overlaps.
spaced as (
    select
        *,
        side <> 0 and ink.x0 - shift > max(ink.x1 - shift) over leftward as is_apart
    from claimed
    window leftward as (
        partition by doc_id, head_id, nearest.col, side order by ink.x0 - shift, model
        rows between unbounded preceding and 1 preceding
    )
),

bunched as (
    select *, count(*) filter (is_apart) over across as bunch
    from spaced
    window across as (
        partition by doc_id, head_id, nearest.col, side order by ink.x0 - shift, model
    )
),

ranked as (
    select
        *,
        row_number() over (partition by doc_id, model, nearest.col, side, bunch order by ink.col)
            as rank
    from bunched
)

select
    doc_id,
    head_id,
    model,
    ink.col as own_col,
    ink.x0 - origin as x0,
    ink.x1 - origin as x1,
    dense_rank() over across::integer - 1 as col
from ranked
window across as (partition by doc_id, head_id order by nearest.col, side, bunch, rank)
