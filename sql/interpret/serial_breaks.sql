-- A serial number that does not follow the one above it. A count may start again at 1, and at
-- any number after a row that has words in its place.
with entries as (
    select
        doc_id, table_id, row, col, row_span, column_name,
        serial_of(trim(text, '★▲*#.、()（） '), max_digits := 10) as serial,
        contains(rtrim(text, '.'), '.') as is_subitem
    from cells
    where col = 0 and row_kind <> 'header' and text <> '' and not is_subitem
),

steps as (
    select
        *,
        lag(serial) over downwards as previous,
        serial::bigint - previous as rise,
        -- A merged cell may count for each of its rows.
        if(rise = lag(row_span) over downwards, 1, rise) as step
    from entries
    semi join (from entries where serial in (1, 2)) using (doc_id, table_id)
    window downwards as (partition by table_id order by row)
),

-- A column that is not named as a count must show that it is one.
counts as (
    select doc_id, table_id
    from steps
    where step is not null
    group by doc_id, table_id, column_name
    having if(
        regexp_matches(lower(column_name), '^(序号|№|no\.?$|#$|s/n$|serial)'),
        count_if(step = 1) >= count(*) / 2,
        count_if(step = 1) >= greatest(5, 0.8 * count(*))
    )
)

select doc_id, table_id, row, col, serial, previous
from steps
semi join counts using (doc_id, table_id)
where step <> 1 and (serial > 1 or previous = 1)
