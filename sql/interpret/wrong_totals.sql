-- An odd total, unless the excess comes from counting groups beside their members. Nothing but
-- indentation marks such a group, so it is known by its figure: the sum of the rows that follow.
with items as (
    select
        odd.doc_id, odd.table_id, odd.row as total_row, odd.col, cells.row, value,
        sum(value) over (partition by odd.table_id, odd.row, odd.col order by cells.row)
            as so_far
    from cells
    join (from unexplained_totals where row - first_row < 2000) as odd -- a longer list is plain data
        on odd.table_id = cells.table_id and odd.col = cells.col
        and cells.row between first_row and odd.row - 1
    where value <> 0 and abs(value) < largest_term()
),

groups as (
    select doc_id, table_id, total_row as row, col, sum(value) as counted_twice
    from items as head
    semi join items as tail
        on tail.table_id = head.table_id and tail.total_row = head.total_row
        and tail.col = head.col and tail.row > head.row and tail.so_far = head.so_far + head.value
    group by all
)

select doc_id, table_id, row, col, column_name, printed, expected
from unexplained_totals
left join groups using (doc_id, table_id, row, col)
where abs(expected - coalesce(counted_twice, 0) - printed) > slack
