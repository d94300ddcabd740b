-- A column of figures in a run of rows, with its headings, unit and period.
select
    doc_id, table_id, run, col, coalesce(later.column_path, top.column_path) as column_path,
    scale, unit, year, period_end, period_months
from run_units
left join run_periods using (table_id, run, col)
join (select table_id, inner_row, col, panel as first_col, column_path from column_roles) as top
    using (table_id, col)
join (select table_id, inner_row, first_col, run, heading_row from runs)
    using (table_id, inner_row, first_col, run)
left join later_headings as later using (table_id, heading_row, col)
order by doc_id, table_id, run, col
