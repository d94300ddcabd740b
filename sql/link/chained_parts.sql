-- A part in its table, whose id here (`head_id`) is the fragment_id of its first part.
-- A run of parts whose columns map by number takes the edges of its first, the `model`.
with chained as (
    select
        parts.*,
        coalesce(joined, false) as continues,
        coalesce(joined and by_number, false) as follows_model,
        coalesce(joined and links.by_ink, false) as is_by_ink,
        if(continues, n_repeated, 0) as n_repeated,
        arg_max(fragment_id, position) filter (not continues) over earlier as head_id,
        arg_max(col_edges, position) filter (not follows_model) over earlier as model_edges,
        max(position) filter (not follows_model) over earlier as model,
        sum(if(by_number and not is_loose, down.x0 - up.x0, shift) * continues::integer)
            over earlier as drift
    from parts
    left join links using (doc_id, fragment_id)
    window earlier as (partition by doc_id, is_nested order by position)
),

-- A row that repeats only the part above, not the table's head, is data that happens to recur.
headed as (
    select chained.doc_id, chained.fragment_id, true as repeats_head
    from chained
    join part_rows as own using (doc_id, fragment_id)
    semi join part_rows as head
        on head.doc_id = chained.doc_id and head.fragment_id = head_id
        and head.wording = own.wording
    where n_repeated > 0 and own.row = 0
    union
    select chained.doc_id, chained.fragment_id, true
    from chained
    join part_headers as own using (doc_id, fragment_id)
    join part_headers as head on head.doc_id = chained.doc_id and head.fragment_id = head_id
    where n_repeated > 0 and read_alike(own.letters, head.letters)
)

select
    doc_id,
    fragment_id,
    head_id,
    position,
    page,
    turn,
    n_rows,
    continues,
    if(repeats_head, n_repeated, 0) as n_dropped,
    n_dropped = n_repeated as seam_holds,
    model,
    model_edges,
    extents,
    is_by_ink as by_ink,
    first(coalesce(drift, 0)) over (partition by doc_id, model order by position) as origin
from chained
left join headed using (doc_id, fragment_id)
qualify bool_or(stands_alone) over (partition by doc_id, head_id)
