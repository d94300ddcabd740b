-- A row of text that is just above or under a sheet's table, and in no table itself.
with near_rows as (
    select
        doc_id, table_id, blocks.sheet, last_row, first_col, last_col,
        unnest(range(first_row - 4, first_row) || range(last_row + 1, last_row + 31)) as sheet_row
    from sheet_tables
    join blocks using (doc_id, block)
),

table_edges as (
    select
        doc_id, sheet, first_col, last_col,
        unnest([first_row, last_row]) as sheet_row, unnest([true, false]) as is_top
    from blocks
    where kind = 'table'
),

-- What lies beyond another table belongs to that one.
other_tables as (
    select
        table_id,
        max(sheet_row) filter (not is_top and sheet_row < last_row) as last_table_row,
        min(sheet_row) filter (is_top and sheet_row > last_row) as next_table_row
    from near_rows
    join table_edges as other using (doc_id, sheet, sheet_row)
    where other.first_col <= near_rows.last_col and other.last_col >= near_rows.first_col
    group by table_id
),

other_cells as (
    select doc_id, sheet, kind, sheet_row, sheet_col, sheet_cells.text
    from sheet_cells
    join (from blocks where kind <> 'table') using (doc_id, block)
    where not is_hidden -- or it would reach the files that are written
)

select
    doc_id, table_id, sheet_row, last_row, next_table_row,
    string_agg(text, ' ' order by sheet_col) as text,
    count(*) = 1 or bool_and(kind = 'text') as is_prose
from near_rows
join other_cells using (doc_id, sheet, sheet_row)
left join other_tables using (table_id)
where sheet_col between first_col - 1 and last_col
    and sheet_row > coalesce(last_table_row, 0) and (sheet_row < next_table_row) is not false
group by doc_id, table_id, sheet_row, last_row, next_table_row
