-- A row of a table within a table, from its header on. Where two overlap, the later holds.
select table_id, row, max(inner_row) as inner_row, arg_max_null(owner, inner_row) as owner
from (
    select table_id, inner_row, owner, unnest(range(inner_row, end_row))::integer as row
    from inner_headings
    where col = 0
)
group by table_id, row
