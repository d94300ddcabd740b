-- A text just above a sheet's table and in no table itself. `place` counts outwards, from -1.
select
    doc_id, table_id, sheet_row, text, is_prose,
    -row_number() over (partition by table_id order by sheet_row desc) as place
from sheet_margins
where sheet_row < last_row
