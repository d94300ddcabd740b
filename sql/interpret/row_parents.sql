-- A row that lies in a group, with the labels of the rows that hold it, outermost first.
select table_id, row, list(label order by level) as parents
from (
    select table_id, label, level, unnest(range(row + 1, end_row))::integer as row from row_groups
)
group by table_id, row
