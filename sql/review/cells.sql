-- One row is a cell of a shown table. A merged cell is drawn over its shown rows only.
select
    table_id,
    row,
    col,
    row_span,
    col_span,
    greatest(row, first_row) as shown_row,
    least(row + row_span, row_end) - shown_row as shown_span,
    text,
    style,
    runs,
    align,
    indent,
    is_corrected,
    page,
    coalesce(skew, 0) as skew,
    if(bbox[1] is null, null, bbox) as bbox  -- format 1 stored a list of NULLs for no place
from cells
join shown using (doc_id, table_id)
left join pages using (doc_id, page)
where row < row_end and row + row_span > first_row
order by rank, shown_row, col
