-- A cell of a table, merged or not, empty or not.
select
    doc_id, table_id, row, col, row_span, col_span, text, raw_text, value, value_unit, date,
    column_name,
    if(is_header, 'header', coalesce(row_kind, 'body')) as row_kind,
    page, bbox,
    style, runs, fill, borders, align, valign, angle
from named_cells
left join cell_values using (doc_id, table_id, row, col)
left join marked_rows using (doc_id, table_id, row)
order by doc_id, number, row, col
