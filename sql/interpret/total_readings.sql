-- One way to read a total: as the sum of the rows from it to `far_row`, added up in one of the
-- `way`s of `addends`. A row whose totals all sum the run of rows just above them has none.
with runs as (
    select
        table_id, col, run, sum(terms[1]) as run_sum,
        sum(n_figures) filter (not is_total) as n_items,
        bool_or(count(unit) > 0) over (partition by table_id) as has_unit,
        bool_or(is_percentage) as has_percentages,
        sum(n_unread) > 0 as has_unread
    from addends
    group by table_id, col, run
),

totals as (
    select
        total.*, run_sum, has_unread, coalesce(n_items, 0) as n_items,
        last_digit(text, figure, has_unit or units.unit is not null) as step
    from (from addends where is_total and n_figures > 0) as total
    join runs using (table_id, col, run)
    join named_columns using (doc_id, table_id, col)
    left join units using (doc_id, table_id)
    -- Of ratios, only shares of a whole add up, and percentages that do so in another column.
    qualify not names_ratio(column_name) and (
            not has_percentages or total.unit not in ('%', '‰')
            or bool_or(has_percentages and figure = run_sum and figure <> 100 and n_items > 2)
                over (partition by table_id, row)
        )
        or figure = 100 and abs(run_sum - 100) < 50 or run_sum = 100 and figure > 100
),

open_rows as (
    select
        table_id, row,
        if(any_value(n_rows) > max_rows_added_singly(), 6, 80) as reach,
        max(n_items) < 2 as may_come_first
    from totals
    join grid_tables using (table_id)
    group by table_id, row
    having bool_or(abs(figure - run_sum) > rounding_drift(step, n_items))
),

-- However long the table, a total may reach back to its top.
reached as (
    select
        totals.*,
        unnest(
            [1] || range(greatest(place - reach, 2), place + if(may_come_first, reach, 0))
        ) as far_place
    from totals
    join open_rows using (table_id, row)
),

spans as (
    select
        total.doc_id, total.table_id, total.row, total.col, total.figure as printed, total.step,
        far.row as far_row,
        far.row < total.row as is_above,
        far.run = total.run as is_own_run,
        if(
            is_above,
            total.n_so_far - total.n_figures - far.n_so_far + far.n_figures,
            far.n_so_far - total.n_so_far
        )::integer as n_terms,
        has_unread,
        abs(total.doubtful_so_far - far.doubtful_so_far) as doubtful,
        unnest([1, 2, 3, 4, 5]) as way,
        unnest(total.sums) - if(is_above, unnest(total.terms), 0) as own_sum,
        unnest(far.sums) as far_sum,
        unnest(far.terms) as far_term
    from reached as total
    join addends as far
        on far.table_id = total.table_id and far.col = total.col and far.place = far_place
    where far.place <> total.place
)

select
    * exclude (own_sum, far_sum, far_term),
    if(is_above, own_sum - far_sum + far_term, far_sum - own_sum) as expected,
    rounding_drift(step, n_terms) as tolerance,
    abs(printed - expected)::double <= tolerance as fits
from spans
where far_term <> 0
