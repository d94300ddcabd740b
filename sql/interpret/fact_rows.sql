-- A row of figures, with its labels, as it is stored.
select doc_id, table_id, row, panel as first_col, last_col, row_label, row_path, date, year, run
from row_labels
join row_runs using (table_id, panel, row)
order by table_id, row, first_col
