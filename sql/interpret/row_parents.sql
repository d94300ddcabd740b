-- A row that lies in a group, with the labels of the rows that hold it, outermost first.
select table_id, row, list(label order by level) as parents
from (
    select table_id, label, level, row_kind, unnest(range(row + 1, end_row))::integer as row
    from row_groups
)
left join (select table_id, row, row_kind as own_kind from row_levels) using (table_id, row)
-- A total that is indented or centred is no part of the item above it.
where row_kind = 'section' or own_kind is distinct from 'total'
group by table_id, row
