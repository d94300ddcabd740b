-- A label that a pivot table prints once, at `first_row`, for all the rows down to its subtotal:
-- "East" for "East Total".
select
    total.table_id, total.col, cell.text as label, max(cell.row) as first_row, total.row as end_row
from (from named_cells where col < max_label_cols() and not is_header) as cell
join (select *, group_named_by(text) as label from total_rows where label <> '') as total
    on total.table_id = cell.table_id and total.col = cell.col and total.label = cell.text
    and cell.row < total.row
group by total.table_id, total.col, cell.text, total.row
