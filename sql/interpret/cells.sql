-- A cell of a table, merged or not, empty or not.
select
    doc_id, table_id, row, col, row_span, col_span, text, raw_text,
    coalesce(value, if(is_header, null, stored_value)) as value,
    coalesce(value_unit, if(is_header, null, stored_unit)) as value_unit,
    coalesce(date, stored_date) as date,
    column_name,
    if(is_header, 'header', coalesce(row_kind, 'body')) as row_kind,
    page, bbox, sheet_row, sheet_col,
    coalesce(is_hidden, false) as is_hidden,
    stored_text, is_corrected,
    has_strike(style, runs) or sheet_row is not null and has_struck_mark(text) as is_struck,
    style, runs, fill, borders, align, valign, angle, coalesce(indent, 0) as indent
from named_cells
left join cell_values using (doc_id, table_id, row, col)
left join marked_rows using (doc_id, table_id, row)
