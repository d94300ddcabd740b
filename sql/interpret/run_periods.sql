-- A column of a run of rows, with the period of its figures. The row, the column and the table may
-- each name a part of it.
with runs as (from row_runs where row = run),

by_row as (
    select
        table_id, run, first_col,
        arg_max(stated_periods, step) filter (
            coalesce(year, month_day[1], months) is not null or relative is not null
        ) as period,
        bool_or(step = n_steps and (month_day is not null or relative is not null)) as is_own
    from (
        select
            table_id, run, first_col, len(row_path) as n_steps,
            unnest(row_path) as text, generate_subscripts(row_path, 1) as step
        from runs
    )
    join stated_periods using (text)
    where not names_several and (strlen(text) < 90 or step < n_steps)
    group by table_id, run, first_col
),

by_table as (
    select
        table_id,
        arg_min(stated_periods, (distance, text)) filter (
            coalesce(year, month_day[1], months) is not null or names_several
        ) as period
    from context_texts
    join stated_periods using (text)
    where may_date
    group by table_id
),

-- 本期 and "current year" are the report's own period.
reports as (
    select doc_id, arg_min(stated_periods, (page, y0)) as period
    from lines
    join stated_periods using (text)
    where is_report_title(text) and year is not null
    group by doc_id
),

slots as (
    select
        runs.doc_id, runs.table_id, run, col, is_own,
        by_row.period as r, headed as c, by_table.period as t, reports.period as report
    from runs
    join (select *, panel as first_col from column_roles where role = 'figure')
        using (doc_id, table_id, first_col)
    left join by_row using (table_id, run, first_col)
    left join stated_periods as headed on headed.text = array_to_string(column_path, ' / ')
    left join by_table using (table_id)
    left join reports on reports.doc_id = runs.doc_id
),

merged as (
    select
        *,
        coalesce(is_own and (r.month_day is not null or r.is_balance), false) as is_row_balance,
        coalesce(r.year, c.year, if(t.names_several, null, t.year)) as named_year,
        coalesce(r.month_day, c.month_day) as near_day,
        coalesce(r.months, c.months) as near_months,
        case when coalesce(r.year, c.year) is null then coalesce(c.relative, r.relative) end as relative,
        if(relative is null or t.year is not null and not t.names_several, t, report) as base,
        coalesce(c.is_comparison and c.year is null or c.names_several, false) as is_change
    from slots
),

dated as (
    select
        doc_id, table_id, run, col, is_row_balance, is_change,
        case
            when relative in ('last', 'opening') then base.year - 1
            when relative is not null then base.year
            else named_year
        end as year,
        case
            when is_own and r.relative = 'opening' and r.month_day is null and relative is null then null
            when relative = 'opening' then if(base.last_month is null and base.months < 12, null, try(
                if(base.last_month is null, make_date(year, base.month_day[1], base.month_day[2]), month_end(year, 12))
            ))
            else coalesce(
                try(make_date(year, near_day[1], near_day[2])),
                month_end(year, coalesce(r.last_month, c.last_month)),
                try(make_date(year, base.month_day[1], base.month_day[2])),
                month_end(year, base.last_month)
            )
        end as period_end,
        case
            when is_row_balance and r.months is null or relative in ('opening', 'closing')
                or c.is_balance and (c.months is null or c.last_month is not null) then null
            when near_months is not null then near_months
            when near_day is null or not coalesce(t.is_balance, false) then base.months
        end as months
    from merged
),

-- Between two dated balances lie the movements of the period from one to the other.
bounded as (
    select
        *,
        arg_min(period_end, run) filter (is_row_balance) over (own rows between current row and unbounded following)
            as closing,
        arg_max(period_end, run) filter (is_row_balance) over own as opening,
        not is_row_balance and closing > opening as is_movement
    from dated
    window own as (partition by table_id, col order by run)
),

ended as (
    select
        doc_id, table_id, run, col,
        case when is_change then null when is_movement then closing else period_end end as period_end,
        case when is_change then null when is_movement then year(closing) else year end as year,
        case
            when is_change then null
            when is_movement then round((closing - opening) / 30.4)::integer
            else months
        end as period_months
    from bounded
),

-- "Three months, 2023" ends where the document's other headings for those months and that year do.
known_ends as (
    select doc_id, year, period_months, min(period_end) as known_end
    from ended
    where period_end is not null
    group by all
    having count_if(period_end is not null) > 0 and min(period_end) = max(period_end)
)

select
    table_id, run, col, year::integer as year,
    coalesce(period_end, known_end) as period_end, period_months
from ended
left join known_ends using (doc_id, year, period_months)
