-- A row of text under a sheet's table. The notes end at a wide gap, or at the next table's titles.
with texts as (
    select
        *,
        sheet_row - lag(sheet_row, 1, last_row) over (partition by table_id order by sheet_row) as step
    from sheet_margins
    where sheet_row > last_row
)

select table_id, sheet_row, text
from texts
where regexp_matches(text, '\pL')
qualify bool_and(
    step <= 3 and not is_caption(text)
    and (opens_note(text) or next_table_row is null or next_table_row - sheet_row > 4)
) over (partition by table_id order by sheet_row)
