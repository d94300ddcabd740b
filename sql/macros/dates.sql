-- The parser for printed dates, read_dates(). What a text alone cannot settle is left to
-- interpret/cell_dates.sql.

create macro month_number(word) as
    lexicon_month_numbers()[list_position(lexicon_month_names(), word)];

-- 二〇二四年十二月二十日 as 2024年12月20日.
create macro arabic_date(text) as translate(
    regexp_replace(regexp_replace(text, '([年月])十', '\1一十', 'g'), '十([月日])', '〇\1', 'g'),
    '〇○零一二三四五六七八九十', '000123456789'
);

-- Two-digit years fall in 1969 to 2068, as in POSIX.
create macro full_year(digits) as try_cast(digits as integer)
    + case when strlen(digits) = 4 then 0 when digits < '69' then 2000 else 1900 end;
-- NULL for a day that no calendar has, and for a year that is more likely part of a code.
create macro calendar_date(year, month, day) as if(
    full_year(year) between 1800 and 2199,
    try_cast(full_year(year) || '-' || month || '-' || day as date),
    null
);

-- A row for each `text` of the named relation that is laid out as a date, possible or not, with
-- its reading in either order. `plain` is its plain_forms().
create macro read_dates(texts) as table
with spelled as (
    select
        text, lower(if(regexp_matches(plain, '^.[〇○零]..年'), arabic_date(plain), plain)) as plain
    from query_table(texts)
    where regexp_matches(plain, '\d[./-] ?\d\d?[./-] ?\d|月|\d\D{4,}\d\d|\d\D* \d{4}')
),

split as (
    select text, plain, unnest(regexp_extract(
        plain,
        '^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?[«"]?(\d{1,4}|[a-zà-ÿ]+)'
            || lexicon_day_ending() || '?[»"]?'
            || '(?:\s?[年./-]\s?|\s(?:' || lexicon_date_link() || ' )?)(\d\d?|[a-zà-ÿа-я]+|'
            || lexicon_month() || ')' || lexicon_day_ending() || '?'
            || '(?:\s?[月.,/-]\s?|\.[/-]|\.?\s(?:' || lexicon_date_link() || ' )?)'
            || '(\d{4}|\d\d?)(?:\s?(?:[日号]|г\.?|года))?'
            || '(?:(?:[\st]|, |[上下]午)*\d\d?[:：时点][\d:：.分秒]*(?:z|[+-]\d\d:\d\d| ?[ap]m)?)?'
            || '(?:\(北京时间\))?' || footnote_pattern() || '$',
        ['first', 'second', 'third']
    ))
    from spelled
),

laid_out as (
    select
        text, plain, first, second, third,
        case
            when regexp_matches(plain, '^\d{4}(\s?年\s?\d+\s?月|-\d+-|/\d+/|\.\s?\d+\.)')
                and strlen(third) <= 2 then 'year first'
            when strlen(third) = 1 then null
            when first >= 'a' then 'month name first'
            when second >= 'a' then 'month name second'
            when regexp_matches(plain, '^\d\d?\.\d\d?\.\d{4}|^\d\d\.\d\d\.') then 'dotted'
            when regexp_matches(plain, '^\d\d?(/\d+/|-\d+-)') then 'either'
        end as layout
    from split
    where first <> ''
)

select
    text, layout,
    layout in ('dotted', 'either') and strlen(third) = 2 as has_short_year,
    case layout
        when 'year first' then calendar_date(first, second, third)
        when 'month name first' then calendar_date(third, month_number(first), second)
        when 'month name second' then calendar_date(third, month_number(second), first)
        else calendar_date(third, second, first)
    end as day_first,
    if(layout = 'either', calendar_date(third, first, second), day_first) as month_first
from laid_out
where layout is not null;
