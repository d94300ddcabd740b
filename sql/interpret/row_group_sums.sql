-- One column of a group of body rows, in a table that has totals. A group ends at `row`, which
-- is a marked row or the table's end, and `printed` is the figure there.
with totalled as (
    select doc_id, table_id, n_rows
    from grid_tables
    semi join (from marked_rows where row_kind like '%total') using (doc_id, table_id)
),

row_groups as (
    select
        *, lag(row, 1, -1) over (partition by table_id order by row) + 1 as first_row
    from (
        select doc_id, table_id, row, row_kind, label
        from marked_rows
        semi join totalled using (doc_id, table_id)
        union all
        select doc_id, table_id, n_rows, 'end', null from totalled
    )
),

qualified as (
    select
        doc_id, table_id, row,
        bool_or(says_of_which(text)) as is_part,
        bool_or(says_less(text)) as is_deducted
    from (from named_cells where col < max_label_cols() and not is_header and not is_typed)
    semi join totalled using (doc_id, table_id)
    anti join marked_rows using (doc_id, table_id, row)
    where says_of_which(text) or says_less(text)
    group by doc_id, table_id, row
),

rows as (
    select doc_id, table_id, row as last_row, unnest(range(first_row, row + 1))::integer as row
    from row_groups
),

first_parts as (
    select doc_id, table_id, last_row, min(row) as first_part
    from rows
    semi join (from qualified where is_part) using (doc_id, table_id, row)
    group by doc_id, table_id, last_row
),

sums as (
    select
        doc_id, table_id, col, last_row as row,
        any_value(value) filter (cells.row = last_row) as printed,
        any_value(text) filter (cells.row = last_row) as text,
        any_value(value_unit) filter (cells.row = last_row) as unit,
        count(value) filter (cells.row < last_row and is_part is not true) as n_items,
        coalesce(sum(value) filter (cells.row < last_row), 0) as gross,
        coalesce(
            sum(if(is_deducted, -abs(value), value))
                filter (cells.row < last_row and is_part is not true),
            0
        ) as net,
        -- Only the first part says "of which": the rows after it may be parts too.
        coalesce(
            sum(abs(value)) filter (cells.row > first_part and cells.row < last_row), 0
        ) as doubtful,
        {
            low: min(value) filter (cells.row < last_row),
            high: max(value) filter (cells.row < last_row)
        } as extremes,
        count_if(value is null) as n_unread
    from (
        from cells
        where row_kind <> 'header'
            and if(value is null, is_numeric(text), abs(value) < max_addend())
    ) as cells
    join rows using (doc_id, table_id, row)
    left join qualified using (doc_id, table_id, row)
    left join first_parts using (doc_id, table_id, last_row)
    group by doc_id, table_id, col, last_row
)

select sums.*, row_kind, label, first_row
from sums
join row_groups using (doc_id, table_id, row)
