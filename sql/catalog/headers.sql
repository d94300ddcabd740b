-- A table, with the number of rows that head it.
with judged as (
    select
        *,
        numbers_columns or n_figures = 0 and (
            row = 0 or lag(is_title or has_groups) over above or row < max(reach) over above
        ) as may_head
    from top_rows
    window above as (
        partition by doc_id, table_id order by row rows between unbounded preceding and 1 preceding
    )
)

select doc_id, table_id, coalesce(min(row) filter (may_head is not true), 1) as header_rows
from judged
group by doc_id, table_id
