-- A row whose label says "total", but which has neither the place, the look nor the arithmetic of
-- one: a payment to Total Fitness.
with totals as (from labelled_rows where kind = 'total'),

plain_looking as (from totals where col_span = 1 and row_span = 1 and is_bold(style) is not true),

-- The dates and words of each such row and of the rows beside it.
details as (
    select
        total.table_id, total.row, cell.row as own_row,
        bit_or(1::bigint << least(cell.col, 62)) as filled,
        bool_or(coalesce(date, stored_date) is not null) as is_dated
    from named_cells as cell
    join (select *, unnest([row - 1, row, row + 1]) as near_row from plain_looking) as total
        on total.table_id = cell.table_id and near_row = cell.row and total.col <> cell.col
    left join cell_dates
        on cell_dates.table_id = cell.table_id and cell_dates.row = cell.row
        and cell_dates.col = cell.col
    where not is_header and (coalesce(date, stored_date) is not null or has_word(cell.text))
    group by all
),

-- A total leaves blank what a record fills in.
records as (
    select own.table_id, own.row, any_value(own.is_dated) as is_dated
    from details as own
    join details as other using (table_id, row, filled)
    where own.own_row = own.row and other.own_row <> own.row
    group by own.table_id, own.row
),

-- Sections and indents are the look of a statement, whose labels are not names.
statements as (
    select table_id from labelled_rows where kind = 'section'
    union
    select table_id from grid_cells where col = 0 and depth > 0
),

doubted as (
    select
        table_id, row,
        records.row is not null as is_record,
        row in (header_rows, n_rows - 1) as is_at_edge,
        table_id in (from statements) as is_in_statement,
        is_dated
    from plain_looking
    left join records using (table_id, row)
    join grid_tables using (doc_id, table_id)
    join headers using (doc_id, table_id)
    where case
        when is_dated then true
        when not may_be_name(text) then false
        when is_plain_total(text) then is_record and not is_at_edge and not is_in_statement
        else is_record or row < n_rows - 1 and not is_in_statement
    end
),

-- The figures between two rows that say "total", and that of the second.
runs as (
    select
        cell.table_id, col, end_row as row,
        any_value(figure) filter (cell.row = end_row) as printed,
        coalesce(sum(figure) filter (cell.row < end_row), 0) as run_sum,
        count(*) filter (cell.row < end_row) as n_items
    from (
        select table_id, row, col, coalesce(value, stored_value) as figure
        from (from named_cells semi join doubted using (table_id) where not is_header)
        left join (from cell_values semi join doubted using (table_id)) using (table_id, row, col)
        where abs(figure) < max_addend()
    ) as cell
    asof join (
        select table_id, row as end_row from totals
        union all
        select table_id, n_rows from grid_tables
    ) as ends on ends.table_id = cell.table_id and ends.end_row >= cell.row
    group by all
),

sums as (
    select table_id, row
    from runs
    left join doubted using (table_id, row)
    window own as (partition by table_id, col order by row)
    qualify printed <> 0 and (
        adds_up(printed, run_sum, n_items) and (n_items > 1 or not is_record)
        or adds_up(printed, lead(run_sum) over own, lead(n_items) over own)
            and lead(n_items) over own > 1
        or adds_up(printed, sum(run_sum) over own, sum(n_items) over own) and is_at_edge
            and sum(n_items) over own > 1
    )
)

select table_id, row
from doubted
anti join sums using (table_id, row)
-- One wrong figure does not unmake a total, where others like it add up.
where is_dated
    or table_id not in (select table_id from doubted semi join sums using (table_id, row))
