-- A column of a run of rows, with the period of its figures. Its label (`r`), its column's headings
-- (`c`) and the text over its table (`t`) may each name a part of it.
with by_table as (
    select
        table_id,
        arg_min(stated_periods, (distance, text)) filter (
            month_day is not null or names_several
            -- A year in a sentence may be a project's or a law's.
            or months is not null and (strlen(text) < 120 or last_month is null and year is null)
            or year is not null and (is_bare or is_title)
        ) as period
    from context_texts
    join stated_periods using (text)
    where may_date
    group by table_id
),

report_titles as (
    select doc_id, page, y0, text
    from statement_lines
    window title as (partition by doc_id, page order by y0, text rows 3 preceding)
    qualify is_report_title(text) or is_report_period(text) and bool_or(names_report(text)) over title
),

-- 本期, "отчетный период" and "current year" are the report's own period.
reports as (
    select doc_id, arg_min(stated_periods, (page, y0)) as period
    from report_titles
    join stated_periods using (text)
    where year is not null
    group by doc_id
),

headed as materialized (
    select
        doc_id, table_id, run, col, own_period, section_period,
        stated_periods as c
    from runs
    join (select *, panel as first_col from column_roles where role = 'figure') as figures
        using (doc_id, table_id, inner_row, first_col)
    left join later_headings as later using (table_id, heading_row, col)
    left join stated_periods
        on text = array_to_string(coalesce(later.column_path, figures.column_path), ' / ')
),

day_orders as (
    select
        doc_id,
        majority(
            count_if(c.day_order = 'month first'), count_if(c.day_order = 'day first'),
            'month first', 'day first'
        ) as day_order
    from headed
    group by doc_id
),

slots as (
    select
        doc_id, table_id, run, col, own_period, day_orders.day_order,
        c, by_table.period as t, reports.period as report,
        -- A heading with a year counts for more than a label, but for a balance's.
        case
            when own.text is not null and (c.year is null or own.is_balance) then own
            when c.year is null or c.month_day is null then section
            when c.months is null and section.year is null and section.month_day is null then section
        end as r
    from headed
    join day_orders using (doc_id)
    left join by_table using (table_id)
    left join reports using (doc_id)
    left join stated_periods as own on own.text = own_period
    left join stated_periods as section on section.text = section_period
),

merged as materialized (
    select
        *,
        coalesce(r.text = own_period, false) as is_own,
        coalesce(r.year, c.year) as near_year,
        coalesce(day_in_order(r, day_order), day_in_order(c, day_order)) as near_day,
        coalesce(r.months, c.months) as near_months,
        c.is_fiscal and bool_or(c.months < 12) over whole_table as is_year_among_parts,
        coalesce(r.last_month, c.last_month) as near_last_month,
        -- Of several quarters or months, one at most ends on the day that stands over them.
        coalesce(r.part, c.part) as part,
        part is not null and min(part) over whole_table <> max(part) over whole_table as is_one_of_parts,
        -- An opening balance under 本期 or 上期 stands before that period.
        is_own and r.relative = 'opening' and c.relative in ('this', 'last') and not c.is_vague
            as opens_column,
        case
            when near_year is null then if(opens_column, 'opening', coalesce(c.relative, r.relative))
        end as relative,
        coalesce(relative in ('last', 'opening'), false)::integer
        + coalesce(opens_column and c.relative = 'last', false)::integer as years_back,
        case
            when relative is null then t
            when t.year is not null then at_close_of_day(t)
            else at_close_of_day(report)
        end as base,
        is_own and r.months is null and (r.month_day is not null or r.is_balance) as is_row_balance,
        -- The day of an opening balance is not that of its column.
        is_own and r.relative = 'opening' and r.month_day is null and relative is null
        or c.is_comparison and c.year is null or c.names_several
        or near_year is null and c.is_other as is_undated
    from slots
    window whole_table as (partition by table_id)
),

dated as (
    select
        doc_id, table_id, run, col, is_row_balance, is_one_of_parts,
        coalesce(near_year, base.year - years_back) as own_year,
        coalesce(
            day_of(own_year, near_day),
            month_end(own_year, near_last_month),
            case
                -- A year opens on the day after the last one closed, however much of it is reported.
                when relative = 'opening' and (
                    report.last_month > 0 or base.month_day = [12, 31] or base.is_day_start
                ) then month_end(own_year, 12)
                when relative = 'opening' and base.months is distinct from 12 then null
                when coalesce(r.month_day, c.month_day) is not null or is_one_of_parts then null
                when relative is not null or coalesce(base.year = own_year, true)
                    or base.months > 0 and not base.is_in_weeks and r.year is null
                    and (own_year > report.year) is not true
                    then coalesce(
                        day_of(own_year, day_in_order(base, day_order)),
                        month_end(own_year, base.last_month)
                    )
            end
        ) as period_end,
        case
            when is_row_balance or relative in ('opening', 'closing')
                or r.is_balance and r.months is null
                or c.is_balance and (c.months is null or c.last_month is not null) then null
            when near_months is not null then near_months
            when is_year_among_parts then null -- FY24 beside 1H24, in a "Half-year summary"
            when near_day is null or not t.is_balance and coalesce(t.month_day = near_day, true)
                then base.months
        end as months,
        c.is_fiscal and period_end is null and not is_row_balance and not c.is_balance
            and t.is_balance is not true as may_be_year
    from merged
    where is_undated is not true
        -- In a report on a quarter, "предыдущий период" may be the last quarter or last year's.
        and (
            c.is_vague is not true or near_year is not null
            or base.months = 12 or base.month_day = [12, 31]
            or base.months = base.last_month and coalesce(relative, 'opening') = 'opening'
        )
),

-- Between two dated balances lie the movements of the period from one to the other.
bounded as (
    select
        *,
        arg_min(period_end, run) filter (is_row_balance)
            over (own rows between current row and unbounded following) as closing,
        arg_max(period_end, run) filter (is_row_balance) over own as opening,
        coalesce(not is_row_balance and closing - opening between 20 and 400, false) as is_movement
    from dated
    window own as (partition by table_id, col order by run)
),

ended as (
    select
        doc_id, table_id, run, col, may_be_year, is_one_of_parts,
        if(is_movement, closing, period_end) as period_end,
        if(is_movement, year(closing), own_year)::integer as year,
        if(is_movement, round((closing - opening) / 30.4)::integer, months) as period_months
    from bounded
),

-- "Three months, 2023" ends where the document's other periods of those months and that year do.
known_ends as (
    select doc_id, year, period_months, min(period_end) as known_end
    from ended
    group by all
    having min(period_end) = max(period_end)
)

select
    table_id, run, col, ended.year,
    coalesce(period_end, known_end) as period_end,
    coalesce(ended.period_months, known.period_months) as period_months
from ended
-- "Fiscal 2023" is twelve months in a document that reports on all twelve.
left join known_ends as known on known.doc_id = ended.doc_id and known.year = ended.year
    and known.period_months = coalesce(ended.period_months, if(may_be_year, 12, null))
    and not is_one_of_parts
