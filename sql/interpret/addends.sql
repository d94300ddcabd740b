-- A figure in a table that has totals, with the running sums of its column. The sum of any run of
-- rows is then the difference of two addends. In a long table, the body rows between two marked
-- rows are one addend.
with marks as (
    -- A group above its members is known to add up, and counts as one item.
    from marked_rows anti join (from group_rows where not is_below) using (table_id, row)
),

totalled as (
    select table_id, n_rows, n_rows > max_rows_added_singly() as is_long
    from grid_tables
    semi join (from marks where row_kind like '%total') using (table_id)
),

-- The body rows between two marked rows, and the second of these.
runs as (
    select
        table_id, is_long, row as last_row,
        lag(row, 1, -1) over (partition by table_id order by row) + 1 as first_row
    from (
        select table_id, row from marks union all select table_id, n_rows from totalled
    )
    join totalled using (table_id)
),

rows as (
    select *, unnest(range(first_row, last_row + 1))::integer as row from runs
),

qualified as (
    select
        table_id, row,
        bool_or(says_of_which(text)) as is_part,
        bool_or(says_less(text)) as is_deducted
    from (from named_cells where col < max_label_cols() and not is_header and not is_typed)
    semi join totalled using (table_id)
    where says_of_which(text) or says_less(text)
    group by table_id, row
),

first_parts as (
    select table_id, first_row, min(row) as first_part
    from rows
    semi join (from qualified where is_part) using (table_id, row)
    group by table_id, first_row
),

-- The rows under one that has figures of its own.
members as (
    select distinct table_id, unnest(range(row + 1, end_row))::integer as row
    from row_groups
    semi join totalled using (table_id)
    where row_kind = 'body'
),

described_rows as materialized (
    select
        table_id, row, first_row as run,
        if(is_long and row < last_row, first_row, row) as addend_row,
        row = last_row as is_marked,
        coalesce(is_part, false) as is_part,
        is_deducted,
        members.row is not null as is_member,
        -- Only the first part says "of which": the rows after it may be parts too.
        row > first_part and row < last_row as may_be_part
    from rows
    left join qualified using (table_id, row)
    left join members using (table_id, row)
    left join first_parts using (table_id, first_row)
),

figures as (
    select
        doc_id, table_id, col, addend_row as row, run,
        bool_or(is_marked and row_kind like '%total') as is_total,
        any_value(text) filter (is_marked) as text,
        any_value(value_unit) as unit,
        bool_or(value_unit in ('%', '‰') or value is null and suffix(text, '%')) is true
            as is_percentage,
        count(value)::integer as n_figures,
        count_if(if(value is null, is_numeric(text), false))::integer as n_unread,
        coalesce(sum(value), 0) as figure,
        coalesce(sum(case when is_part then 0 when is_deducted then -abs(value) else value end), 0)
            as net,
        coalesce(sum(if(is_member, 0, value)), 0) as outermost,
        coalesce(sum(if(may_be_part, abs(value), 0)), 0) as doubtful
    from (
        from cells
        where row_kind <> 'header' and col > 0 and date is null
            and if(value is null, is_numeric(text) or suffix(text, '%'), abs(value) < max_addend())
    )
    join described_rows using (table_id, row)
    group by doc_id, table_id, col, addend_row, run
),

-- What each addend counts for in each way of adding up. The usual way is the first.
weighed as (
    select
        *,
        if(is_total, 0, net) as as_item,
        if(is_total, 0, figure) as as_printed_item,
        if(is_total, 0, outermost) as as_outermost,
        if(is_total, figure, 0) as as_total,
        if(is_total, figure, net) as as_either
    from figures
)

select
    doc_id, table_id, col, row, run, is_total, text, unit, is_percentage, figure,
    row_number() over own as place,
    [as_item, as_printed_item, as_outermost, as_total, as_either] as terms,
    [
        sum(as_item) over own, sum(as_printed_item) over own, sum(as_outermost) over own,
        sum(as_total) over own, sum(as_either) over own
    ] as sums,
    sum(n_figures) over own as n_so_far,
    n_figures,
    n_unread,
    sum(doubtful) over own as doubtful_so_far
from weighed
window own as (partition by table_id, col order by row rows unbounded preceding)
