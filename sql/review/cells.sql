-- One row is a cell of a shown table. Rows count from the first shown, and merges end with them.
select
    cells.* replace (
        greatest(row, first_row) - first_row as row,
        least(row + row_span, row_end) - greatest(row, first_row) as row_span,
        if(bbox[1] is null, null, bbox) as bbox  -- 0.1.0 stored a list of NULLs for no place
    ),
    cells.row as own_row
from cells
join shown using (doc_id, table_id)
where cells.row < row_end and cells.row + cells.row_span > first_row
order by rank, greatest(cells.row, first_row), col
