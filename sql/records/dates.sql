-- A printed text, with its value, unit and error as a date in any of the usual forms.
with texts as (select printed as text, plain_forms(part) as plain from picked),

judged as (
    select
        text,
        coalesce(day_first, month_first) as day,
        case
            when day is null then 'is not a date'
            when day_first <> month_first or has_short_year then 'is an ambiguous date; set format'
        end as fault
    from texts
    left join read_dates('texts') using (text)
)

select text, if(fault is null, day, null), null, fault from judged
