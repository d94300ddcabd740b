-- A row below the header that heads the columns anew with other periods, as 2024年末 does halfway
-- down a table of 2024年. Such rows that follow each other share their `first_row`.
with worded as materialized (
    select table_id, row, text
    from cells
    join (
        select
            table_id, col, header_rows,
            -- Elsewhere, 1950 is more likely a figure.
            column_path = [] or holds_year(column_path::varchar) as may_hold_years
        from column_roles
        join headers using (table_id)
        where inner_row = 0 and role = 'figure' and share_dates < 0.5
    ) using (table_id, col)
    where row >= header_rows and text <> '' and strlen(text) < 100
        and (value is null or may_hold_years and value between 1900 and 2100 and strlen(text) = 4)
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
    anti join inner_rows using (table_id, row)
    group by table_id, row
),

candidates as materialized (
    select
        table_id, row,
        min(text) filter (role <> 'figure' and text <> '' and text not in column_path) as label
    from cells
    join named using (table_id, row)
    join (from column_roles where inner_row = 0) using (table_id, col)
    group by table_id, row, n_periods
    having n_periods >= count_if(role = 'figure' and text <> '') / 2
        and count_if(value is not null and not is_year_or_date(text)) = 0
)

select table_id, row, min(row) over (partition by table_id, row - nth) as first_row
from (
    select table_id, row, row_number() over (partition by table_id order by row) as nth
    from candidates
    -- "Year of payment | 2027 | 2028" is a row like the others, and so is that of a month.
    where label is null or opens_period(plain_wording(label))
)
