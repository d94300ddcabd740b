-- A table, with what a map may choose it by.
select
    doc_id, table_id, path, number, coalesce(pages, []) as pages, sheet, sheet_range, is_main,
    n_rows, header_rows, header, caption, unit, duplicate_of,
    case when col_span = len(header) then banners.text end as banner
from tables
left join (
    select doc_id, table_id, col_span, text
    from cells
    where row = 0 and col = 0 and col_span > 1 and row_kind = 'header'
) as banners using (doc_id, table_id)
join documents using (doc_id)
order by path, root, number
