-- A line that ends a cell in a borderless table's last row, and is all of it on the next page.
-- The finder takes no single column for a table, so the line is found by its position.
with last_cells as (
    select
        doc_id, cell_id, whole_id, page, n_lines, style, x0 + room_left as x0, x1
    from (from placed_cells where col > 0 and adds_text) as cells
    join whole_tables as own using (doc_id, chain_id)
    semi join (from fragments where not is_ruled) using (doc_id, fragment_id)
    join pages using (doc_id, page)
    where row_end = n_rows and cells.page = own.pages[-1] and cells.y1 > 0.8 * height
),

overleaf as (
    select
        cells.* exclude (page, x0, x1),
        text,
        y0,
        is_near(lines.x0, cells.x0) and lines.x1 < cells.x1 + edge_tolerance()
        and lines.style = cells.style and y0 < 0.2 * height as fits
    from last_cells as cells
    join body_lines as lines on lines.doc_id = cells.doc_id and lines.page = cells.page + 1
    join pages on pages.doc_id = lines.doc_id and pages.page = lines.page
)

select
    doc_id, whole_id, cell_id, style, text,
    (n_lines + row_number() over downward - 1)::integer as line
from overleaf
window downward as (partition by doc_id, cell_id order by y0)
qualify bool_and(fits) over downward
