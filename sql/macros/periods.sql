-- Read the period that a heading, a label or a sentence names. Any part may be missing: "Three
-- Months Ended June 30," has no year, and the "2023" beneath it nothing else.

create macro month_end(year, month) as last_day(make_date(year, month, 1));
create macro day_of(year, month_day) as try(make_date(year, month_day[1], month_day[2]));
-- 3/4/2024 is read in the order that the document's other headings prove.
create macro day_in_order(period, day_order) as case
    when period.day_order is distinct from 'either' or day_order = 'month first' then period.month_day
    when day_order = 'day first' then list_reverse(period.month_day)
end;
create macro day_before(period) as day_of(period.year, period.month_day) - 1;
-- A report "на 1 января 2024 г." is one on 2023.
create macro at_close_of_day(period) as if(
    period.is_day_start,
    struct_update(
        period,
        year := year(day_before(period))::integer,
        month_day := [month(day_before(period)), day(day_before(period))]::integer[]
    ),
    period
);

-- A quick test that spares most texts the patterns below.
create macro may_name_period(text) as
    regexp_matches(lower(text), '(19|20)\d\d|\d/\d|' || lexicon_period_cue());
-- It names a period and nothing else.
create macro is_bare_period(plain) as regexp_full_match(
    plain, '(' || lexicon_period_word() || '|' || lexicon_month() || '|[\d\s.,:/()–-])+'
);
-- Which parts of a period a heading names. "This year" stands for a year.
create macro period_parts(plain) as [
    part for part in [
        if(regexp_matches(plain, '\b(19|20)\d\d\b|' || lexicon_relative_periods()), 'year', null),
        if(regexp_matches(plain, lexicon_durations() || '|' || lexicon_weeks()), 'length', null),
        if(regexp_matches(plain, '\b' || lexicon_month() || '\.? ?\d\d?\b'), 'day', null)
    ] if part is not null
];
create macro opens_period(plain) as regexp_full_match(plain, lexicon_period_opening());
create macro heads_period(plain) as period_parts(plain) <> [] and (
    is_bare_period(plain) or length(plain) < 40
    and regexp_matches(plain, lexicon_balance() || '|' || lexicon_relative_periods())
);

-- Spell out the short forms of years: FY24, 1H24, 2023-24, 2024.0 and a printed form's 20 24 г.
create macro with_whole_years(plain) as plain
    .regexp_replace('\b(fy|[1-4]q|[12]h|q[1-4]|h[12]) ?[''’]?([0-4]\d)\b', '\1 20\2', 'g')
    -- 2011-12 may be a month.
    .regexp_replace('\b(20\d\d)(?:–(\d\d)|[-/](1[3-9]|[2-9]\d))($|[^\d./–-])', '\1-20\2\3\4', 'g')
    .regexp_replace('(^|/ )((?:19|20)\d\d)\.0($| /)', '\1\2\3', 'g')
    .regexp_replace('\b20 (\d\d ?г)', '20\1', 'g')
    -- Under "На 31 декабря", "2024 г." ends a date, and is no whole year.
    .regexp_replace('(\d»? [а-я]+) / (\d{4} ?г)', '\1 \2');

-- A row for each `text` of the named relation that names a period, or a part of one.
create macro read_periods(texts) as table
with cued as (
    select
        text,
        with_whole_years(plain_wording(text))
            .regexp_replace(
                lexicon_maturity() || '|' || lexicon_index_base() || '|' || lexicon_issue_date(), '…', 'g'
            ) as plain
    from query_table(texts)
    where may_name_period(text)
),

found as materialized (
    select
        text, plain,
        -- Figures, clause numbers and the years in the names of laws or plans date nothing.
        -- Each year of "2026-2027" needs a separator of its own.
        list_distinct(regexp_extract_all(
            regexp_replace(plain, lexicon_named_year(), '', 'g')
                .regexp_replace('(\d{4})([-–/ ])(\d{4})', '\1\2 \3', 'g'),
            '(?:^|[^\d,$]|\D,|\b\d\d?,)((?:19|20)\d\d)(?:$|[^\d,.%]|[,.](?:\D|$))', 1
        )) as years,
        regexp_extract_all(
            plain,
            '\b' || lexicon_month() || '\.? ?\d\d?\b|\b\d\d?(?:st|nd|rd|th|»)? ' || lexicon_month()
            || '|\d\d? ?月 ?\d\d? ?日|\b\d\d?[./]\d\d?[./](?:19|20)\d\d|\b\d{4}[./-]\d\d?[./-]\d\d?'
        ) as days,
        regexp_extract(plain, lexicon_weeks(), 1) as weeks,
        lexicon_durations_in(plain)::integer as length,
        lexicon_last_months_in(plain)::integer as last_month,
        lexicon_relative_periods_in(plain) as relative,
        is_bare_period(plain) as is_bare,
        regexp_matches(plain, lexicon_balance()) as is_balance,
        regexp_matches(plain, lexicon_comparison()) as is_comparison,
        regexp_matches(plain, lexicon_day_start()) as is_day_start,
        regexp_matches(plain, lexicon_fiscal_year()) as is_fiscal,
        regexp_matches(plain, lexicon_vague_period()) as is_vague,
        regexp_matches(plain, lexicon_other_period()) as is_other
    from cued
),

split as (
    select
        *,
        regexp_replace(days[-1], '^\d{4}.|.\d{4}$', '') as last_day,
        [try_cast(part as integer) for part in regexp_extract_all(last_day, '\d+')] as numbers,
        month_number(regexp_extract(last_day, lexicon_month())) as named_month,
        case
            when named_month is not null or regexp_matches(days[-1], '^\d{4}|月') then null
            when contains(last_day, '.') or numbers[1] > 12 then 'day first'
            when numbers[2] > 12 then 'month first'
            when numbers[1] <> numbers[2] then 'either'
        end as day_order,
        case
            when named_month is not null then [named_month, numbers[1]]
            when day_order = 'day first' then list_reverse(numbers)
            else numbers
        end as month_day,
        len(years) > 1 or len(list_distinct(days)) > 1 as names_several
    from found
)

select
    text,
    if(len(years) = 1, years[1]::integer, null) as year,
    case when len(list_distinct(days)) = 1 then month_day end as month_day,
    case when days = [] then last_month end as last_month,
    coalesce(round(try_cast(weeks as integer) * 7 / 30.4)::integer, length) as months,
    day_order, relative, is_bare, is_balance, is_comparison, is_vague, is_other, names_several,
    relative is null and regexp_matches(plain, lexicon_dated_amount()) as dates_own_amount,
    case when days = [] and last_month is null then nullif(
        regexp_extract(plain, lexicon_part_of_year() || '|\b' || lexicon_month() || '\b'), ''
    ) end as part,
    -- Its last day moves from year to year.
    weeks <> '' as is_in_weeks,
    is_fiscal, is_day_start and month_day[2] = 1 as is_day_start
from split;

create macro heads_maturities(text) as regexp_matches(plain_wording(text), lexicon_maturity_heading());
create macro is_report_title(text) as regexp_matches(lower(text), lexicon_report_title());
create macro names_report(text) as regexp_matches(lower(text), lexicon_report_name());
create macro is_report_period(text) as regexp_full_match(lower(text), lexicon_report_period());
