-- A part in its table. A table's id here is the fragment_id of its first part.
with chained as (
    select
        parts.*,
        coalesce(joined, false) as continues,
        if(continues, n_repeated, 0) as n_repeated,
        arg_max(fragment_id, position) filter (not coalesce(joined, false)) over earlier as head_id,
        -- Parts whose columns map by number take the edges of the first of them.
        arg_max(col_edges, position) filter (not coalesce(joined and by_number, false)) over earlier
            as model_edges,
        max(position) filter (not coalesce(joined and by_number, false)) over earlier as model,
        sum(case when not joined then 0 when by_number then down.x0 - up.x0 else shift end) over earlier
            as drift
    from parts
    left join links using (doc_id, fragment_id)
    window earlier as (partition by doc_id, is_nested order by position)
),

-- A row that repeats only the part above, not the table's head, is data that happens to recur.
headed as (
    select chained.doc_id, chained.fragment_id
    from chained
    join part_rows as own on own.doc_id = chained.doc_id and own.fragment_id = chained.fragment_id
    semi join part_rows as head
        on head.doc_id = chained.doc_id and head.fragment_id = head_id and head.wording = own.wording
    where n_repeated > 0 and own.row = 0
)

select
    chained.doc_id,
    chained.fragment_id,
    head_id,
    position,
    page,
    turn,
    n_rows,
    continues,
    if(headed.doc_id is null, 0, n_repeated) as n_dropped,
    n_dropped = n_repeated as seam_holds,
    model,
    model_edges,
    first(coalesce(drift, 0)) over (partition by chained.doc_id, model order by position) as origin
from chained
left join headed on headed.doc_id = chained.doc_id and headed.fragment_id = chained.fragment_id
qualify bool_or(stands_alone) over (partition by chained.doc_id, head_id)
