-- A row of a table that one layout matches: its values, and why it is skipped or rejected.
with matched (doc_id, table_id, number, path, sheet, caption, unit, cols) as (
    values
        {matched}
),

-- A merged cell fills every row that it covers.
row_cells as (
    select
        table_id, cols, col, col_span, row_kind, page, sheet_row, value, value_unit, date,
        nullif(text, '') as text,
        row as first_row,
        unnest(range(row, row + row_span))::integer as row
    from cells
    join matched using (doc_id, table_id)
),

gathered as (
    select
        table_id, row,
        max(page) as page,
        max(sheet_row) as sheet_row,
        arg_max(row_kind, first_row) as kind,
        arg_min(text, col) filter (row_kind = 'section' and first_row = row) as title,
        {cells}
    from row_cells
    group by table_id, row
),

-- Only rows of the kinds that are loaded hand their cells down.
filled as (
    select
        *,
        {section} as section,
        case
            when kind in ({skipped_kinds}) then kind || ' row'
            when {is_empty} then 'empty row'
        end as passed_over,
        {filled}
    from gathered
    join matched using (table_id)
    window above as (partition by table_id order by row rows unbounded preceding)
),

converted as (
    select
        *,
        {values}
    from filled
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
    {outputs}
from converted
