-- A cell that holds a date. 05/03/2024 takes its order from its column, or else its document.
with dated as materialized (
    select doc_id, table_id, row, col, column_name, dates.*
    from (from named_cells where not is_typed and not is_partly_struck(runs))
    join read_dates('figure_texts') as dates using (text)
),

column_votes as (
    select
        doc_id, table_id, col,
        bool_or(layout = 'either' and month_first is null and day_first is not null) as has_day,
        bool_or(layout = 'either' and day_first is null and month_first is not null) as has_month,
        -- 10.11.12 is also a clause or a product class.
        bool_and(coalesce(day_first, month_first) is not null)
            and (bool_or(regexp_matches(text, '/|\b0\d')) or names_date(any_value(column_name)))
            and not names_code(any_value(column_name))
            and not names_numbering(any_value(column_name))
            as takes_short_years
    from dated
    group by all
),

orders as (
    select
        doc_id, table_id, col,
        takes_short_years and doc_id not in (from chinese_documents) as takes_short_years,
        if(has_day or has_month, has_day, bool_or(has_day) over document) as is_day_first,
        if(has_day or has_month, has_month, bool_or(has_month) over document) as is_month_first
    from column_votes
    window document as (partition by doc_id)
),

-- 20250303 is a date only under a heading that says so.
compact as (
    select doc_id, table_id, row, col, calendar_date(text[:4], text[5:6], text[7:]) as date
    from named_cells
    semi join (
        from (select distinct table_id, col, column_name from named_cells where row < max_header_rows())
        where names_date(column_name)
    ) using (table_id, col)
    where not is_header and regexp_full_match(text, '\d{8}') and not is_partly_struck(runs)
)

select
    doc_id, table_id, row, col,
    case
        when day_first is null or month_first is null or day_first = month_first
            then coalesce(day_first, month_first)
        when is_day_first and not is_month_first then day_first
        when is_month_first and not is_day_first then month_first
    end as date
from dated
join orders using (doc_id, table_id, col)
where date is not null and (takes_short_years or not has_short_year)
union all
from compact where date is not null
