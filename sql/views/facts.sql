-- A figure in a table, with all that is needed to use it.
create view facts as
select
    cells.doc_id, cells.table_id, path, cells.row, cells.col,
    row_label, row_path, column_path, row_kind, text, value, scale,
    -- The product must fit its type, and DuckDB 1.2 has no `try`.
    case when is_struck is not true and abs(value)::double * greatest(scale, 1) < 9e23
        then (value::decimal(34, 10) * scale)::decimal(38, 10)
    end as amount,
    fact_columns.unit,
    coalesce(year(fact_rows.date), fact_rows.year, fact_columns.year)::integer as year,
    coalesce(fact_rows.date, case when coalesce(fact_rows.year = year(period_end), true)
        then period_end
    end) as period_end,
    case when fact_rows.date is null then period_months end as period_months,
    page, bbox, confidence, caption, section_path, is_struck,
    cells.is_hidden is true as is_hidden
from cells
join fact_rows on fact_rows.table_id = cells.table_id and fact_rows.row = cells.row
    and cells.col between first_col and last_col
-- No key is plainly one of `cells`, or DuckDB may first pair each cell with every run of its column.
join fact_columns on fact_columns.table_id = coalesce(fact_rows.table_id, '')
    and fact_columns.run = fact_rows.run and fact_columns.col = least(cells.col, last_col)
join tables on tables.table_id = cells.table_id
join documents on documents.doc_id = cells.doc_id
where value is not null and duplicate_of is null;
