-- A row that holds the rows after it, up to but without `end_row`: the next row of its own level or
-- a lower one. A total or a balance ends groups, but holds none.
with group_levels as (select distinct table_id, level from row_levels),

ended as (
    select
        own.table_id, row, label, row_kind, own.level,
        lead(row) over (partition by own.table_id, closed.level order by row) as next_row
    from row_levels as own
    join group_levels as closed on closed.table_id = own.table_id and closed.level >= own.level
    qualify closed.level = own.level
)

select table_id, row, label, row_kind, level, coalesce(next_row, n_rows) as end_row
from ended
join grid_tables using (table_id)
where end_row > row + 1 and (row_kind = 'section' or row_kind = 'body' and not says_balance(label))
