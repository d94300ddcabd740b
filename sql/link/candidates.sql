-- The last part on a page (`up`) and the first on the next (`down`), with how their columns
-- compare. A candidate has the fragment_id of its lower part.
with neighbours as (
    select
        doc_id,
        fragment_id,
        lag(parts) over (partition by doc_id order by position) as up,
        parts as down
    from parts
    where not is_nested
),

-- Mirrored margins shift a whole part sideways. Widths may drift by a tenth.
compared as (
    select
        *,
        len([
            x for x in down.col_edges
            if list_bool_or([is_near(x, u) for u in up.col_edges])
        ]) as shared_in_place,
        len([
            x for x in down.col_edges
            if list_bool_or([is_near(x - down.x0, u - up.x0) for u in up.col_edges])
        ]) as shared_shifted,
        up.n_cols = down.n_cols and list_bool_and([
            abs(down.widths[i] - width) <= greatest(edge_slack(), 0.1 * width)
            for width, i in up.widths
        ])
        -- Without rules, edges move with the text: each must stay between the same columns' middles.
        or up.n_cols = down.n_cols and not (up.is_ruled and down.is_ruled) and list_bool_and([
            down.col_edges[i] between up.col_edges[i] - 0.8 * up.widths[i - 1]
            and up.col_edges[i] + 0.8 * up.widths[i]
            for i in range(2, up.n_cols + 1)
        ]) as same_widths
    from neighbours
    where up.page = down.page - 1 and up.turn = down.turn
)

select
    doc_id,
    fragment_id,
    up,
    down,
    same_widths,
    greatest(shared_in_place, shared_shifted) as n_shared_edges,
    if(same_widths or shared_shifted > shared_in_place, down.x0 - up.x0, 0) as shift,
    -- As wide as each other, within 2% and a rule's thickness.
    abs(down.x1 - down.x0 - up.x1 + up.x0) <= 0.02 * (up.x1 - up.x0) + 2 as same_span
from compared
