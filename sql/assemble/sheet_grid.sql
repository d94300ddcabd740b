-- A cell of a sheet's table, as the interpret stage takes it.
select
    doc_id, table_id, number, row, col, row_span, col_span, text, text as raw_text,
    sheet_row, sheet_col, is_hidden or is_sheet_hidden as is_hidden,
    type > 0 as is_typed, false as is_corrected,
    stored_text,
    stored_number(coalesce(stored_text, text), type = 1) as stored_value,
    if(stored_text is null, null, format_unit(text)) as stored_unit,
    if(type = 2, try_cast(text[:10] as date), null) as stored_date,
    -- 10 points, and white on a dark fill.
    (20::bigint << 28) + (is_bold::bigint << 24) + if(
        fill >= 0 and 3 * (fill >> 16) + 6 * (fill >> 8 & 255) + (fill & 255) < 1200, 16777215, 0
    ) + (is_underlined::bigint << 48) + (is_struck::bigint << 49) as style,
    if(col = 0, outline_level::integer + sheet_cells.indent, 0) as depth,
    fill, 15 as borders, 0 as angle,
    case
        when col = 0 and sheet_cells.indent > 0 then 'left'
        when col_span > 1 then 'center'
        when is_typed then 'right'
        else 'left'
    end as align,
    if(align = 'left', 6 * sheet_cells.indent::integer, 0) as indent,
    'top' as valign
from sheet_cells
join (select doc_id, block, table_id, number, is_sheet_hidden from sheet_tables) using (doc_id, block)
