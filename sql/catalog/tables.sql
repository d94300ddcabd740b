-- A whole table.
select
    doc_id, table_id, number, pages, n_rows, n_cols, widths,
    0 as header_rows, null::varchar as caption
from whole_tables
order by doc_id, number
