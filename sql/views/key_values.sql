-- A label in a sheet's key-value block, with the text after it: in its own cell, or to its right.
create view key_values as
with fields as (
    select
        doc_id, block, sheet, sheet_row, sheet_col, type, sheet_cells.text, stored_text, is_struck,
        row_number() over (partition by doc_id, block, sheet_row order by sheet_col) as place,
        count(*) over (partition by doc_id, block, sheet_row) as n_in_row,
        regexp_extract(sheet_cells.text, '(?s)^(.*?)(?::\s|[:：]$|：)\s*(.*)', ['label', 'rest'])
            as halves
    from sheet_cells
    join (from blocks where kind = 'key_value') using (doc_id, block)
),

-- A row may hold several pairs. The cell after a bare label is its value, whatever it says.
marked as (
    select
        *,
        place = 1 or type = 0 and case
            when halves.label = '' then place % 2 = 1 and n_in_row % 2 = 0
            else halves.rest = ''
                or lag(place > 1 and halves.label = '' or halves.rest <> '') over line
        end as is_key
    from fields
    window line as (partition by doc_id, block, sheet_row order by sheet_col)
),

paired as (
    select
        *,
        count_if(is_key) over (partition by doc_id, block, sheet_row order by sheet_col) as pair,
        case when is_key then nullif(halves.rest, '') else text end as printed,
        case when is_struck then '~~' || printed || '~~' else printed end as content,
        case when is_struck then 0 else type end as live_type
    from marked
)

select
    doc_id, block, sheet, sheet_row,
    min(sheet_col) as sheet_col,
    arg_min(coalesce(nullif(halves.label, ''), text), sheet_col) as key,
    string_agg(content, ' ' order by sheet_col) as text,
    try_cast(
        arg_min(coalesce(stored_text, content), sheet_col) filter (live_type = 1) as decimal(38, 10)
    ) as value,
    try_cast(arg_min(content[:10], sheet_col) filter (live_type = 2) as date) as date
from paired
group by doc_id, block, sheet, sheet_row, pair;
