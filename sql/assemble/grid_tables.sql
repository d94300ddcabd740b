-- A table as the interpret stage takes it.
-- `n_repeated` counts the top rows that later pages print again.
with repeats as (
    select doc_id, chain_id, max(n_dropped)::integer as n_repeated
    from chained_parts
    group by doc_id, chain_id
)

select doc_id, table_id, number, pages, n_rows, n_cols, widths, confidence, n_repeated
from whole_tables
join confidences using (doc_id, chain_id)
join repeats using (doc_id, chain_id)
union all by name
select * exclude (block) from sheet_tables
