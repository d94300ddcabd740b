-- A cell, with the name of its first column and whether it lies in the header.
select grid_cells.*, column_name, row < header_rows as is_header
from grid_cells
join (from named_columns join headers using (doc_id, table_id)) using (doc_id, table_id, col)
