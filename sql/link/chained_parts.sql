-- A part in its chain, the parts of one table. `chain_id` is the fragment_id of the first.
-- A run of parts whose columns map by number takes the edges of its first, the base part.
with chained as (
    select
        parts.*,
        coalesce(joined, false) as continues,
        coalesce(joined and by_number, false) as follows_base,
        coalesce(joined and links.by_text, false) as is_by_text,
        if(continues, n_repeated, 0) as n_repeated,
        is_overruled is not true as is_natural,
        arg_max(fragment_id, position) filter (not continues) over earlier as chain_id,
        arg_max(col_edges, position) filter (not follows_base) over earlier as base_edges,
        max(position) filter (not follows_base) over earlier as base,
        sum(if(by_number and not is_unruled, down.x0 - up.x0, shift) * continues::integer)
            over earlier as drift
    from parts
    left join links using (doc_id, fragment_id)
    window earlier as (partition by doc_id, is_nested order by position)
),

-- A row that repeats only the part above, not the table's header, is data that happens to recur.
header_repeats as (
    select chained.doc_id, chained.fragment_id, true as repeats_header
    from chained
    join part_rows as own using (doc_id, fragment_id)
    semi join part_rows as first_part
        on first_part.doc_id = chained.doc_id and first_part.fragment_id = chain_id
        and first_part.wording = own.wording
    where n_repeated > 0 and own.row = 0
    union
    select chained.doc_id, chained.fragment_id, true
    from chained
    join part_headers as own using (doc_id, fragment_id)
    join part_headers as first_part
        on first_part.doc_id = chained.doc_id and first_part.fragment_id = chain_id
    where n_repeated > 0 and headers_match(own, first_part)
)

select
    doc_id,
    fragment_id,
    chain_id,
    position,
    page,
    turn,
    n_rows,
    continues,
    -- Parts that only a correction joins keep every row, and none of their cells become one.
    if(repeats_header and is_natural, n_repeated, 0) as n_dropped,
    is_natural and n_dropped = n_repeated as may_share_cells,
    base,
    base_edges,
    extents,
    is_by_text as by_text,
    first(coalesce(drift, 0)) over (partition by doc_id, base order by position) as origin
from chained
left join header_repeats using (doc_id, fragment_id)
-- Parts that are each in doubt are a table, if rows follow a repeat of its header.
qualify bool_or(stands_alone or header_rows > 0 and n_dropped > 0 and n_rows > n_dropped + 1)
    over (partition by doc_id, chain_id)
