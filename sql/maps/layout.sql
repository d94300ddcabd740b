-- A row of a table that one layout matches: its values, and why it is skipped or rejected.
with matched (
    doc_id, table_id, number, path, sheet, caption, unit, cols,
    stated, period_start, period_end, unpivoted, heading
) as (
    values
        {matched}
),

-- A merged cell fills every row that it covers.
row_cells as (
    select
        table_id, cols, unpivoted, col, col_span, row_kind, page, sheet_row, value_unit, date,
        is_struck,
        printed_value(cells.text, stored_text, value) as value,
        nullif(text, '') as text,
        row_span > 1 or col_span > 1 as is_merged,
        row as first_row,
        unnest(range(row, row + row_span))::integer as row
    from cells
    join matched using (doc_id, table_id)
),

gathered as (
    select
        table_id, unpivoted, row,
        max(page) as page,
        max(sheet_row) as sheet_row,
        arg_max(row_kind, first_row) as kind,
        arg_min(text, col) filter (row_kind = 'section' and first_row = row) as title,
        {label} as label,
        {cells}
    from row_cells
    group by table_id, unpivoted, row
),

judged as (
    select
        *,
        {has_date} as has_date,
        {has_figure} as has_figure,
        {has_balance} as has_balance,
        case
            when kind in ({skipped_kinds}) and not ({is_transaction}) then kind || ' row'
            when {is_balance} then 'balance or total'
            when {is_empty} then 'empty row'
        end as set_aside
    from gathered
),

continued as (
    select *, {continues} as continues
    from judged
    window before as (
        partition by table_id order by row rows between unbounded preceding and 1 preceding
    )
),

-- An entry is a row with those that continue it.
entries as (
    select
        *,
        if(continues, 'continues the row above', set_aside) as passed_over,
        {entry} as entry
    from continued
    window above as (
        partition by table_id, set_aside is null order by row rows unbounded preceding
    )
),

joined as (
    select
        *,
        {joined}
    from entries
    window entry_rows as (
        partition by table_id, if(set_aside is null, entry, -1 - row) order by row
        rows between current row and unbounded following
    )
),

-- Only rows of the kinds that are loaded hand their cells down.
filled as (
    select
        *,
        {section} as section,
        {filled}
    from joined
    join matched using (table_id, unpivoted)
    window
        above as (partition by table_id, unpivoted order by row rows unbounded preceding),
        handing_down as (
            partition by {fill_scope}, unpivoted order by number, row rows unbounded preceding
        )
),

read as (
    select
        *,
        {values}
    from filled
),

converted as (
    select
        *,
        {results}
    from read
)

select
    path as source_path, table_id as source_table, sheet::varchar as source_sheet,
    page::integer as source_page, row as source_row, sheet_row as source_sheet_row, number,
    coalesce(
        {skipped}
    ) as skipped,
    nullif(concat_ws(
        '; ',
        {faults}
    ), '') as fault,
    if(fault is null, null, map {{{printed}}}::map(varchar, varchar)) as printed,
    if(continues, null, {balance})::decimal(38, 10) as balance,
    unpivoted,
    {outputs}
from converted
