-- Where does a running balance break?
with entries as (
    select
        doc_id, table_id, row,
        max(date) as date,
        coalesce(max(value) filter (column_name = 'Paid in'), 0)
        - coalesce(max(value) filter (column_name = 'Paid out'), 0) as change,
        max(value) filter (column_name = 'Balance') as balance
    from cells
    where column_name in ('Date', 'Paid in', 'Paid out', 'Balance') and row_kind = 'body'
    group by doc_id, table_id, row
),

-- Not every row need print a balance, so compare the opening balances that they imply.
implied as (
    select *, balance - sum(change) over (partition by table_id order by row) as opening
    from entries
    qualify balance is not null
)

select
    path, date, balance,
    balance - opening + lag(opening) over (partition by table_id order by row) as expected
from implied
join documents using (doc_id)
qualify balance <> expected
order by path, table_id, row
