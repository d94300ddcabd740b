-- A fragment that may be a table or part of one, in reading order. Furniture and charts are gone.
with contents as (
    select
        doc_id,
        fragment_id,
        count(*) as n_cells,
        count_if(n_lines > 0) as n_filled,
        count_if(n_lines > 0 and row = 0) / count_if(row = 0) as top_filled,
        count_if(n_lines > 0 and col = 0) / count_if(col = 0) as side_filled,
        count_if(borders & 5 > 0) > 0 as has_floors,
        -- Boxes tied by arrows leave a grid's sides half drawn, and its cells half closed.
        count_if(row > 0 and borders & 1 = 0 or col > 0 and borders & 8 = 0) as n_unclosed,
        (count(distinct borders & 1) filter (row = 0) > 1)::integer
        + (count(distinct borders & 2) filter (col + col_span = n_cols) > 1)::integer
        + (count(distinct borders & 4) filter (row + row_span = n_rows) > 1)::integer
        + (count(distinct borders & 8) filter (col = 0) > 1)::integer as n_broken_sides
    from printed_cells
    join (select doc_id, fragment_id, n_rows, n_cols from fragments) using (doc_id, fragment_id)
    group by doc_id, fragment_id
),

kept as (
    select
        *,
        n_strays > 0 and (n_filled < 0.4 * n_cells or n_strays > n_filled)
        and not (top_filled = 1 and n_cols > 2 and n_strays < 3) as is_chart,
        n_cells <= 6 and (n_broken_sides >= 2 or n_strays >= n_filled)
        or n_broken_sides + n_unclosed >= 4 and n_filled < 0.65 * n_cells and top_filled < 1 as is_diagram,
        -- A lone box, an empty grid or bare verticals count only as the rest of a table.
        n_filled >= if(n_cols = 1, 4, 2) and has_floors and not is_diagram
        and (n_filled >= 0.3 * n_cells or greatest(top_filled, side_filled) >= 0.5) as stands_alone
    from fragments
    join contents using (doc_id, fragment_id)
    anti join furniture using (doc_id, fragment_id)
    where not is_chart
),

nested as (
    select held.doc_id, held.fragment_id
    from kept as held
    semi join kept as holder
        on held.doc_id = holder.doc_id and held.page = holder.page and held.turn = holder.turn
        and holder.x0 < held.x0 and held.x1 < holder.x1
        and holder.y0 < held.y0 and held.y1 < holder.y1
),

-- Parts that stand side by side share a band, and are read from left to right.
banded as (
    select
        kept.*,
        nested.doc_id is not null as is_nested,
        coalesce(y0 + 2 >= max(y1) over above, true) as opens_band
    from kept
    left join nested using (doc_id, fragment_id)
    window above as (
        partition by doc_id, page, nested.doc_id is null order by y0, fragment_id
        rows between unbounded preceding and 1 preceding
    )
),

placed as (
    select
        *,
        max(y0) filter (opens_band) over (
            partition by doc_id, page, is_nested order by y0, fragment_id
        ) as band
    from banded
)

select
    doc_id, fragment_id, page, turn, x0, y0, x1, y1, n_rows, n_cols, col_edges,
    n_filled, stands_alone, is_nested,
    row_number() over (partition by doc_id order by page, band, x0, fragment_id) as position
from placed
