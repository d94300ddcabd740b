-- A column, with its part in its table's facts. A table is judged by its first 200 rows. A table
-- within it has columns of its own, under an `inner_row` other than 0.
with headed as (
    select doc_id, table_id, 0 as inner_row, col, column_name, column_path from named_columns
    union all
    select doc_id, table_id, inner_row, col, column_name, column_path from inner_headings
),

filled as materialized (
    select table_id, coalesce(inner_row, 0) as inner_row, row, col, row_span, text, value, date
    from (from cells where row < 200 or table_id in (select table_id from inner_rows))
    left join inner_rows using (table_id, row)
    anti join series_notes using (table_id, row)
    where row - coalesce(inner_row, -1) between 1 and 200
        and row_kind in ('body', 'subtotal', 'total') and text <> ''
        and (value is not null or not (marks_no_figure(text) or withholds_figure(text)))
),

sampled as (
    select
        table_id, inner_row, col,
        count(*) as n_filled,
        count(value) / n_filled as share_figures,
        count_if(value between 1900 and 2100 and is_year_heading(text) or date is not null)
            / n_filled as share_dates,
        -- Among figures, a lone capital stands for one that is withheld.
        (count_if(value is null and date is null and has_letters(text))
            - if(count(value) > 0, count_if(regexp_full_match(text, '[A-Z]')), 0))
            / n_filled as share_words,
        bool_or(row_span > 1) as has_merges,
        count_if(value = trunc(value) and value between 1 and row + 1) / n_filled as share_serials,
        max(abs(value)) < 1000 as is_small,
        max(shown_places(text)) filter (value is not null) as places
    from filled
    group by table_id, inner_row, col
),

-- A label that is printed again on each row of its group does the work of a merged one.
grouped as (
    select
        table_id, inner_row, col,
        sum(n_rows) filter (is_unbroken and n_rows > 1) > 0.8 * sum(n_rows) as is_grouped,
        count(*) = 1 and sum(n_rows) > 1 as is_constant
    from (
        select
            table_id, inner_row, col, count(*) as n_rows, max(row) - min(row) < n_rows as is_unbroken
        from filled
        where value is null
        group by table_id, inner_row, col, text
    )
    group by table_id, inner_row, col
),

-- A row near the top may give each column's unit.
unit_rows as (
    select table_id, 0 as inner_row, col, min(text) as unit_heading
    from (from grid_cells where row < max_header_rows() and text <> '')
    semi join (
        from grid_cells where row < max_header_rows() and col = 0 and names_unit_column([text])
    ) using (table_id, row)
    join headers using (table_id)
    where row >= header_rows
    group by table_id, col
),

classed as (
    select
        doc_id, table_id, inner_row, col, column_path, share_dates, share_words, is_small,
        '(' || unit_heading || ')' as unit_heading,
        share_dates >= 0.9 and (col = 0 or names_year(column_name)) as holds_dates,
        share_dates >= 0.9 and names_period(column_name) as holds_periods,
        has_merges or is_grouped is true
            or (table_id, col) in (select (table_id, col) from pivot_groups) as holds_labels,
        is_constant or is_grouped and names_code(column_name) as is_redundant,
        -- All that stands before a row of years describes the row, unless it is a rare note.
        count_if(is_year_heading(column_path[-1])) over whole > 2
            and not bool_or(is_year_heading(column_path[-1]) is true) over own
            and n_filled > max(n_filled) over whole / 2 and not names_code(column_name)
            as precedes_years,
        is_constant and names_indicator(column_name) as holds_subject,
        share_words > 0.5 as is_text,
        coalesce(share_figures >= 0.5 and share_dates < 0.9, false) as holds_figures,
        names_numbering(column_name) or col = 0 and share_serials > 0.8 and n_filled > 2
        and not names_amount(column_name) as is_numbering,
        names_unit_column(column_path) and not (holds_figures and lower(column_name) = 'units')
            as holds_units,
        -- Assets and liabilities side by side each have their labels, and repeat the headings.
        coalesce(lead(column_path[1]) over own in list(column_path[1]) over before, false)
            as precedes_repeat,
        -- Or each side has a heading over both its labels and its figures.
        len(column_path) > 1 and column_path[1] = lead(column_path[1]) over own
            and column_path[1] is distinct from lag(column_path[1]) over own as opens_group,
        -- Or there are no headings, and names take turns with figures of one kind.
        bool_and(
            column_path = [] and holds_figures = (col % 2 = 1) and is_text = (col % 2 = 0)
            and is_grouped is not true
        ) over whole and count(*) over whole % 2 = 0
            and min(places) filter (holds_figures) over whole
                = max(places) filter (holds_figures) over whole as alternates,
        count_if(holds_figures and is_numbering is not true) over before as n_figures_before
    from headed
    left join sampled using (table_id, inner_row, col)
    left join grouped using (table_id, inner_row, col)
    left join unit_rows using (table_id, inner_row, col)
    window
        whole as (partition by table_id, inner_row),
        own as (partition by table_id, inner_row order by col),
        before as (own rows between unbounded preceding and 1 preceding)
),

sided as (
    select
        *,
        opens_group and lead(holds_figures) over own
            and first(opens_group and is_text) over own and nth_value(holds_figures, 2) over own
            as opens_side
    from classed
    window own as (partition by table_id, inner_row order by col)
),

panelled as (
    select
        *,
        coalesce(max(col) filter (
            is_text and (precedes_repeat or opens_side or alternates) and n_figures_before > 0
            and holds_units is not true
        ) over own, 0) as panel
    from sided
    window own as (partition by table_id, inner_row order by col)
),

labelled as (
    select
        *,
        coalesce(
            min(col) filter (is_text and is_numbering is not true and holds_units is not true
                and (panel > 0 or coalesce(n_figures_before, 0) <= 1)) over whole_panel,
            min(col) filter (col = 0 and (
                share_dates > 0.5 or not holds_figures or share_dates + share_words > 0.9
            )) over whole_panel
        ) as first_label
    from panelled
    window whole_panel as (partition by table_id, inner_row, panel)
)

select
    doc_id, table_id, inner_row, col, column_path, unit_heading, share_dates, is_small, panel,
    max(col) over own_panel as last_col,
    bool_or(col = 0 and is_numbering) over (partition by table_id, inner_row) as is_numbered,
    case
        when col = first_label then 'label'
        when holds_units then 'unit'
        when holds_subject and is_text then 'subject'
        -- A merged label, or that of a group, holds the labels beside it.
        when col > first_label and is_text and is_redundant is not true and bool_and(
            col < first_label or holds_labels and is_text
        ) over (own_panel order by col rows between unbounded preceding and 1 preceding) then 'label'
        when col > first_label and is_text and is_redundant is not true and precedes_years
            and bool_or(col = first_label and holds_labels) over own_panel then 'label'
        when is_numbering or holds_dates then 'number'
        else 'figure'
    end as role,
    -- Headings with years of their own count for more.
    holds_periods and count_if(holds_periods) over own_panel = 1
        and not bool_or(holds_year(column_path::varchar)) over own_panel as dates_rows,
    bool_or((col = first_label or col = 0 and share_dates >= 0.9) and heads_maturities(column_path[-1]))
        over own_panel as lists_maturities
from labelled
window own_panel as (partition by table_id, inner_row, panel)
