-- A row of a sheet's list of groups and members that only its figures tell apart. The list must add
-- up to twice its total, and fall without remainder into rows that each sum the rows after them.
with recursive totals as (
    select table_id, min(row) as total_row
    from total_rows
    semi join (
        from grid_tables where sheet is not null and n_rows <= max_rows_added_singly()
    ) using (table_id)
    group by table_id
    having count(*) = 1
),

figures as (
    select
        table_id, col, row, total_row,
        coalesce(value, stored_value) as figure,
        any_value(figure) filter (row = total_row) over own as total,
        sum(figure) over own as sum_with_total
    from (from named_cells join totals using (table_id) where col > 0 and not is_header)
    left join cell_values using (table_id, row, col)
    where figure <> 0 and abs(figure) < max_addend()
    window own as (partition by table_id, col)
),

items as materialized (
    select
        table_id, row, figure,
        row_number() over own as place,
        count(*) over (partition by table_id) as n_items,
        sum(figure) over own as so_far
    from (
        from figures
        where sum_with_total = 3 * total and row <> total_row
        qualify col = min(col) over (partition by table_id)
    )
    window own as (partition by table_id order by row)
),

sums as materialized (
    select head.table_id, head.place, min(member.place) + 1 as next_place
    from items as head
    join items as member
        on member.table_id = head.table_id and member.so_far = head.so_far + head.figure
        and member.place > head.place
    group by all
),

heads as (
    select table_id, place, next_place from sums where place = 1
    union all
    select sums.* from sums join heads
        on heads.table_id = sums.table_id and heads.next_place = sums.place
)

select table_id, row, (next_place is null)::integer as depth
from items
left join heads using (table_id, place)
window own as (partition by table_id)
qualify max(next_place) over own > n_items and count(next_place) over own > 1
