-- The unit that a table states: in its own corner or title, just above it, or in its caption.
with texts_near as (
    -- A hidden cell's words would reach the files that are written. A hidden sheet has no files.
    select doc_id, table_id, if(is_sheet_hidden, texts[1].text, first_shown) as text, 0 as distance
    from top_rows
    left join (select table_id, is_sheet_hidden from sheet_tables) using (table_id)
    where row = 0 or row < 3 and n_filled = 1
    union all
    select doc_id, table_id, text, -place
    from nearby_lines
    where place between -3 and -1 and length(text) < 80
    union all
    select doc_id, table_id, text, -place from sheet_lines
    union all
    select doc_id, table_id, caption, 4 from captions
),

stated as materialized (select doc_id, table_id, distance, unit_of(text) as unit from texts_near)

select doc_id, table_id, arg_min(unit, (distance, unit)) as unit
from stated
where unit <> ''
group by doc_id, table_id
