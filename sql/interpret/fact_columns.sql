-- A column of figures in a run of rows, with its headings, unit and period.
select
    doc_id, table_id, run, col, column_path, scale, unit, year, period_end, period_months
from run_units
left join run_periods using (table_id, run, col)
join (select table_id, col, column_path from column_roles) using (table_id, col)
order by doc_id, table_id, run, col
