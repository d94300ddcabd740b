-- An unexplained total, unless the excess comes from counting groups beside their members. Only
-- indentation marks such a group, so it is found by its figure: the sum of the rows that follow.
with items as (
    select
        total.doc_id, total.table_id, total.row as total_row, total.col, cells.row, value,
        sum(value) over (partition by total.table_id, total.row, total.col order by cells.row)
            as so_far
    from cells
    -- A longer list is plain data.
    join (from unexplained_totals where row - first_row < 2000) as total
        on total.table_id = cells.table_id and total.col = cells.col
        and cells.row between first_row and total.row - 1
    where value <> 0 and abs(value) < max_addend()
),

groups as (
    select doc_id, table_id, total_row as row, col, sum(value) as counted_twice
    from items as group_row
    semi join items as last_member
        on last_member.table_id = group_row.table_id and last_member.total_row = group_row.total_row
        and last_member.col = group_row.col and last_member.row > group_row.row
        and last_member.so_far = group_row.so_far + group_row.value
    group by all
)

select doc_id, table_id, row, col, column_name, printed, expected
from unexplained_totals
left join groups using (doc_id, table_id, row, col)
where abs(expected - coalesce(counted_twice, 0) - printed) > tolerance
