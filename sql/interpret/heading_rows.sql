-- A row below the header that heads the columns anew with other periods, as 2024年末 does halfway
-- down a table of 2024年. Such rows that follow each other share their `first_row`.
with worded as materialized (
    select table_id, row, text
    from cells
    semi join (from column_roles where role = 'figure') using (table_id, col)
    join (select table_id, header_rows from headers) using (table_id)
    where row >= header_rows and text <> '' and strlen(text) < 100
        and (value is null or value between 1900 and 2100 and strlen(text) = 4)
),

periods as (
    select text
    from (select distinct text from worded where may_name_period(text))
    where heads_period(plain_wording(text))
),

named as (
    select table_id, row, count(*) as n_periods
    from worded
    semi join periods using (text)
    group by table_id, row
),

candidates as materialized (
    select table_id, row, any_value(text) filter (role = 'label' and text <> '') as label
    from cells
    join named using (table_id, row)
    join column_roles using (table_id, col)
    group by table_id, row, n_periods
    having n_periods >= count_if(role = 'figure' and text <> '') / 2
        and count_if(value is not null and not is_year_or_date(text)) = 0
)

select table_id, row, min(row) over (partition by table_id, row - nth) as first_row
from (
    select table_id, row, row_number() over (partition by table_id order by row) as nth
    from candidates
    -- "Year of payment | 2027 | 2028" is a row like the others.
    where label is null or is_bare_period(plain_wording(label)) and not holds_year(label)
)
