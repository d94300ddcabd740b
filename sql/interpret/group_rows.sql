-- A row of a sheet that has the place of a group, and whose figures are the sums of its members'.
-- It `is_below` them where the table opens with a member.
with placed as materialized (
    select
        table_id, row, depth, code, sign,
        total_rows.row is not null as is_total,
        arg_min(depth, row) over own > min(depth) over own and sign <> 'code' as is_below,
        if(is_below, -row, row) as place
    from row_depths
    left join (select distinct table_id, row from total_rows) as total_rows using (table_id, row)
    window own as (partition by table_id)
),

-- A row belongs to the nearest one that lies less deep.
members as (
    select member.table_id, member.row, arg_max(head.row, head.place) as group_row
    from (
        select placed.*, outer_depth
        from placed
        join (select distinct table_id, depth as outer_depth from placed) using (table_id)
        where outer_depth < depth and (is_below or not is_total)
    ) as member
    asof join placed as head
        on head.table_id = member.table_id and head.depth = outer_depth and head.place < member.place
    group by member.table_id, member.row, member.code
    having member.code = '' or member.code ^@ arg_max(head.code || '.', head.place)
),

figures as materialized (
    select table_id, row, col, coalesce(value, stored_value) as figure
    from (from named_cells semi join members using (table_id) where col > 0 and not is_header)
    left join (from cell_values semi join members using (table_id)) using (table_id, row, col)
    where figure <> 0 and abs(figure) < max_addend()
),

sums as (
    select table_id, group_row as row, col, sum(figure) as added, count(*) as n_terms
    from figures
    join members using (table_id, row)
    group by all
),

-- Balances are netted and rates averaged, so not every column adds up. But small numbers do so by
-- chance: they must be exact, and right in most columns.
checked as (
    select
        table_id, row,
        count(*) as n_figures,
        count_if(fits) as n_right,
        bool_or(fits and n_terms > 1) as has_sum,
        bool_or(fits and n_terms > 1 and abs(figure) >= 1000) as has_large_sum
    from (
        select *, coalesce(adds_up(figure, added, n_terms), false)
            and abs(figure - added) <= abs(figure) / 500 as fits
        from (from figures semi join sums using (table_id, row))
        left join sums using (table_id, row, col)
    )
    group by table_id, row
),

judged as (
    select
        table_id, row, is_below, sign, has_sum, has_large_sum,
        n_right = n_figures or has_sum and n_right > n_figures / 2
            or has_large_sum and n_right >= n_figures / 3 as adds_up
    from checked
    join placed using (table_id, row)
    where not is_total
)

-- One row that adds up among others that do not is chance. So may be a lone small one.
select table_id, row, is_below
from judged
window own as (partition by table_id)
qualify adds_up and count_if(adds_up) over own > count(*) over own / 2 and (
    bool_or(adds_up and has_large_sum) over own
    or count_if(adds_up) over own > 1 and (sign = 'depth' or bool_or(adds_up and has_sum) over own)
)
