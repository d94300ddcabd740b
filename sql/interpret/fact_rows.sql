-- A row of figures, with its labels, as it is stored.
select doc_id, table_id, row, first_col, last_col, row_label, row_path, date, run
from row_runs
order by table_id, row, first_col
