-- A table, with what a map may choose it by.
select
    doc_id, table_id, path, number, coalesce(pages, []) as pages, sheet, sheet_range, is_main,
    n_rows, header_rows, header, caption, unit, duplicate_of
from tables
join documents using (doc_id)
order by path, root, number
