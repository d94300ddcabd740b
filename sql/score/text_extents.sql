-- A fragment, with the left and right ends of the text in each of its columns. Without
-- rules, this is all that places a column. Documents in which every table is ruled need none.
with columns as (
    select doc_id, fragment_id, col_edges, unnest(range(n_cols))::integer as col
    from fragments
    semi join (from fragments where not is_ruled) using (doc_id)
),

written as (
    select
        doc_id,
        fragment_id,
        col,
        min(x0 + greatest(room_left, 0)) as x0,
        max(x1 - greatest(room_right, 0)) as x1,
        count(*) as n_filled,
        avg(regexp_matches(raw_text, '\d')::integer) < 0.5 as holds_words
    from printed_cells
    semi join (from fragments where not is_ruled) using (doc_id)
    where n_lines > 0 and col_span = 1 and angle = 0
    group by doc_id, fragment_id, col
)

select
    doc_id,
    fragment_id,
    list({
        col: col,
        x0: coalesce(x0, col_edges[col + 1]),
        x1: coalesce(x1, col_edges[col + 2]),
        holds_words: holds_words is true,
        is_uncertain: coalesce(n_filled, 0) < 2 -- a heading alone need not stand over its figures
    } order by col) as extents
from columns
left join written using (doc_id, fragment_id, col)
group by doc_id, fragment_id
