-- A cell as the interpret stage takes it. Its box is on the page as that is displayed.
with turned as (
    select
        cells.*,
        -- The page's own size is that of its upright view, which a sideways table need not share.
        if((cells.turn - pages.turn) % 2 = 0, width, height) as view_width,
        if((cells.turn - pages.turn) % 2 = 0, height, width) as view_height
    from tiled_cells as cells
    join pages using (doc_id, page)
)

select
    doc_id, table_id, number, row, col, row_span, col_span, text, raw_text, page,
    case
        when x0 is null then null -- a blank that fills out a row was never printed
        when turn = 0 then [x0, y0, x1, y1]
        when turn = 1 then [view_height - y1, x0, view_height - y0, x1]
        when turn = 2 then [view_width - x1, view_height - y1, view_width - x0, view_height - y0]
        else [y0, view_width - x1, y1, view_width - x0]
    end as bbox,
    style, runs, fill, borders, align, valign, angle,
    false as is_typed
from turned
join whole_tables using (doc_id, chain_id)
union all by name
from sheet_grid
