-- A text just above a sheet's table and in no table itself. `place` counts outwards, from -1.
with rows_above as (
    select
        doc_id, table_id, blocks.sheet, first_row, first_col, last_col,
        unnest(range(first_row - 4, first_row)) as sheet_row
    from sheet_tables
    join blocks using (doc_id, block)
),

-- What lies beyond another table belongs to that one.
tables_above as (
    select table_id, max(sheet_row) as last_table_row
    from rows_above
    join (from blocks where kind = 'table') as other
        on other.doc_id = rows_above.doc_id and other.sheet = rows_above.sheet
        and other.last_row = sheet_row
    where other.first_col <= rows_above.last_col and other.last_col >= rows_above.first_col
    group by table_id
),

other_cells as (
    select doc_id, sheet, kind, sheet_row, sheet_col, sheet_cells.text
    from sheet_cells
    join (from blocks where kind <> 'table') using (doc_id, block)
    where not is_hidden -- or it would reach the files that are written
)

select
    doc_id, table_id, sheet_row,
    string_agg(text, ' ' order by sheet_col) as text,
    count(*) = 1 or bool_and(kind = 'text') as is_prose,
    -row_number() over (partition by table_id order by sheet_row desc) as place
from rows_above
join other_cells using (doc_id, sheet, sheet_row)
left join tables_above using (table_id)
where sheet_col between first_col - 1 and last_col and sheet_row > coalesce(last_table_row, 0)
group by doc_id, table_id, sheet_row
