-- A row of text under a sheet's table. The notes end at a wide gap, or at the next table's titles.
with rows_below as (
    select
        doc_id, table_id, blocks.sheet, last_row, first_col, last_col,
        unnest(range(last_row + 1, last_row + 31)) as sheet_row
    from sheet_tables
    join blocks using (doc_id, block)
),

tables_below as (
    select table_id, min(sheet_row) as next_table_row
    from rows_below
    join (from blocks where kind = 'table') as other
        on other.doc_id = rows_below.doc_id and other.sheet = rows_below.sheet
        and other.first_row = sheet_row
    where other.first_col <= rows_below.last_col and other.last_col >= rows_below.first_col
    group by table_id
),

other_cells as (
    select doc_id, sheet, sheet_row, sheet_col, sheet_cells.text
    from sheet_cells
    join (from blocks where kind <> 'table') using (doc_id, block)
    where not is_hidden -- or it would reach the files that are written
),

texts as (
    select
        table_id, sheet_row, next_table_row,
        string_agg(text, ' ' order by sheet_col) as text,
        sheet_row - lag(sheet_row, 1, last_row) over (partition by table_id order by sheet_row) as step
    from rows_below
    join other_cells using (doc_id, sheet, sheet_row)
    left join tables_below using (table_id)
    where sheet_col between first_col - 1 and last_col
        and (next_table_row is null or sheet_row < next_table_row)
    group by table_id, sheet_row, last_row, next_table_row
)

select table_id, sheet_row, text
from texts
where regexp_matches(text, '\pL')
qualify bool_and(
    step <= 3 and not is_caption(text)
    and (opens_note(text) or next_table_row is null or next_table_row - sheet_row > 4)
) over (partition by table_id order by sheet_row)
