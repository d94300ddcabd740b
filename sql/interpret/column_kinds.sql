-- A column, with the `kind` of most of its first cells: figures, dates or words.
with sampled as (
    select
        table_id, col,
        count(*) as n_filled,
        count_if(is_iso_date(text) or is_year_or_date(text) and strlen(text) > 4) as n_dates,
        count_if(holds_figure(text, stored_value) or is_year_heading(text)) as n_figures,
        count_if(regexp_matches(text, '\d')) >= 0.8 * n_filled as has_digits,
        min(row) filter (row > 0 and holds_figure(text, stored_value)) as first_figure_row
    from grid_cells
    where row < 40 and col_span = 1 and text <> '' and not marks_no_figure(text)
    group by table_id, col
)

select
    table_id, col, has_digits, first_figure_row,
    case
        when n_dates > n_filled / 2 then 'dates'
        -- The cells above the first figure may be headings.
        when n_figures > 1 and n_figures >= 0.7 * (n_filled - least(first_figure_row, 4)) then 'figures'
        else 'words'
    end as kind
from sampled
