-- An unexplained total that is no mean of its items, no difference, and no sum that leaves out
-- groups which only their figures mark.
with items as (
    select
        total.table_id, total.row, total.col, printed, expected, tolerance,
        item.row as item_row, figure, is_total, sums[2] as so_far
    from addends as item
    join unexplained_totals as total on total.table_id = item.table_id and total.col = item.col
    where item.row between least(total.row, far_row) and greatest(total.row, far_row)
        and item.row <> total.row
),

-- A group's figure is the sum of the rows after it, or of several before it.
groups as (
    select table_id, row, col, sum(figure) as counted_twice
    from items as own
    semi join (
        select *, unnest([so_far, so_far - figure]) as edge from items
    ) as other
        on other.table_id = own.table_id and other.row = own.row and other.col = own.col
        and abs(other.edge - own.so_far - if(other.item_row > own.item_row, 1, -2) * own.figure)
            <= least(own.tolerance, abs(own.figure) / 200)
        and other.item_row not between own.item_row - 1 and own.item_row
    where not is_total
    group by table_id, row, col
),

-- A mean is plain, or weighted by another column, as a rate is by its base.
-- It is rounded, however small.
means as (
    select items.table_id, items.row, items.col
    from items
    join addends as weight on weight.table_id = items.table_id and weight.row = item_row
    where not items.is_total
    group by items.table_id, items.row, items.col, weight.col, printed, tolerance
    having abs(printed - weighted_avg(
        items.figure::double, -- the product of two decimals in the billions would overflow
        if(weight.col = items.col, 1, weight.figure)
    )) <= if(tolerance < 1e-6 and printed = round(printed), 0.5, tolerance)
),

-- "Revenue, Costs, Total": one item is deducted without a sign, or all but one are.
differences as (
    select table_id, row, col
    from items
    where abs(abs(expected - 2 * figure) - abs(printed)) <= tolerance
)

select doc_id, table_id, row, col, column_name, printed, expected
from unexplained_totals
left join groups using (table_id, row, col)
anti join group_rows using (table_id, row)
anti join means using (table_id, row, col)
anti join differences using (table_id, row, col)
where abs(expected - coalesce(counted_twice, 0) - printed) > tolerance
    -- In a list of several levels, each level adds up to the total.
    and list_min([abs(expected / n_levels - printed) for n_levels in [2, 3, 4]]) > tolerance
