-- A run of rows, as its first row has it.
select first_row.*, n_rows
from (from row_runs where row = run) as first_row
join (
    select table_id, first_col, run, count(*) as n_rows from row_runs group by all
) using (table_id, first_col, run)
