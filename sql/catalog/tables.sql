-- A whole table.
select
    doc_id, table_id, number, pages, n_rows, n_cols, widths,
    0 as header_rows, null::varchar as caption, confidence
from whole_tables
join confidences using (doc_id, head_id)
order by doc_id, number
