-- A table, with what a map may choose it by.
with any_tables as (
    from tables
    -- The shards of an older store lack the columns of workbooks.
    union all by name
    (select null::varchar as sheet, null::varchar as sheet_range, null::boolean as is_main limit 0)
)

select
    doc_id, table_id, path, number, coalesce(pages, []) as pages, sheet, sheet_range, is_main,
    n_rows, header_rows, header, caption, unit
from any_tables
join documents using (doc_id)
order by path, root, number
