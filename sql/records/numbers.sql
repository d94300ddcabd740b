-- A printed text, with its value, unit and error as a number or an integer.
with texts as (select printed as text, plain_forms(part) as plain from picked),

numbers as (
    select
        text, unit, coalesce(with_point, with_comma) is not null as is_readable,
        coalesce(value, case $mark::varchar when '.' then with_point when ',' then with_comma end)
            as amount
    from read_numbers('texts')
),

judged as (
    select
        text, amount, unit,
        case
            when is_readable is not true then 'is not a number'
            when amount is null then 'has an ambiguous decimal mark; set decimal_mark'
            when $is_whole and try_cast(amount as bigint) is distinct from amount
                then 'is not an integer'
            when $is_whole and unit is not null then 'has a unit, which only a number can keep'
        end as fault
    from texts
    left join numbers using (text)
)

select text, if(fault is null, amount, null), unit, fault from judged
