-- A printed text, with its value, unit and error as a date in the field's own format.
with parsed as (
    -- A workbook's dates are ISO, whatever it shows.
    select
        printed,
        plain_forms(part) as plain,
        coalesce(try_strptime(plain, $format), try_strptime(plain, '%Y-%m-%d'))::date as day
    from picked
),

-- strptime reads "24" as the year 24, and words such as "epoch" as dates.
judged as (
    select *, year(day) between 1000 and 9999 and regexp_matches(plain, '\d') as is_date from parsed
)

select printed, if(is_date, day, null), null, if(is_date, null, 'is not a date like ' || $format)
from judged
