-- A cell as the interpret stage takes it. Its box is on the page as that is displayed.
select
    doc_id, table_id, number, row, col, row_span, col_span, text, raw_text, page,
    -- A blank that fills out a row was never printed.
    if(x0 is null, null, displayed_box(x0, y0, x1, y1, cells.turn, pages.turn, skew, width, height))
        as bbox,
    style, runs, fill, borders, align, valign, angle, indent, depth, is_section,
    false as is_typed, false as is_corrected
from (from whole_cells union all by name from blank_cells) as cells
join pages using (doc_id, page)
join whole_tables using (doc_id, chain_id)
union all by name
from sheet_grid
