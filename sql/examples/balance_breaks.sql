-- Where does a running balance break?
with entries as (
    select
        table_id, row,
        max(date) as date,
        coalesce(max(value) filter (column_name = 'Paid in'), 0)
        - coalesce(max(value) filter (column_name = 'Paid out'), 0) as change,
        max(value) filter (column_name = 'Balance') as balance
    from cells
    where column_name in ('Date', 'Paid in', 'Paid out', 'Balance') and row_kind = 'body'
    group by table_id, row
),

-- Not every row need print a balance, so compare the opening balances that they imply.
implied as (
    select *, balance - sum(change) over (partition by table_id order by row) as opening
    from entries
    qualify balance is not null
),

breaks as (
    select *, balance - opening + lag(opening) over (partition by table_id order by row) as expected
    from implied
    qualify balance <> expected
)

select path, date, balance, expected
from breaks
join tables using (table_id)
join documents using (doc_id)
order by path, number, row
