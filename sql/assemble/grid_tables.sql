-- A table as the interpret stage takes it.
-- `n_repeated` counts the top rows that later pages print again, and
-- `found_header_rows` is the header that extraction found in a table that is no closed grid.
with repeats as (
    select
        doc_id,
        chain_id,
        max(n_dropped)::integer as n_repeated,
        nullif(arg_min(header_rows, position), -1) as found_header_rows
    from chained_parts
    join (select doc_id, fragment_id, header_rows from fragments) using (doc_id, fragment_id)
    group by doc_id, chain_id
)

select
    doc_id, table_id, number, pages, n_rows, n_cols, widths, n_repeated, found_header_rows
from whole_tables
join repeats using (doc_id, chain_id)
union all by name
select * exclude (block, is_sheet_hidden) from sheet_tables
