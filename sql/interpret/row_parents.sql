-- A row that lies in a group, with the labels of the rows that hold it, outermost first.
with group_levels as (select distinct table_id, level from row_levels),

-- A group ends at the next row of its own level or a lower one.
groups as (
    select
        own.table_id, row, label, own.level,
        lead(row) over (partition by own.table_id, closed.level order by row) as end_row
    from row_levels as own
    join group_levels as closed on closed.table_id = own.table_id and closed.level >= own.level
    qualify closed.level = own.level
)

select table_id, row, list(label order by level) as parents
from (
    select table_id, label, level, unnest(range(row + 1, coalesce(end_row, n_rows)))::integer as row
    from groups
    join grid_tables using (table_id)
)
group by table_id, row
