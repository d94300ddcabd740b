-- One of a table's first rows, with what speaks for and against its being a header.
with top_cells as (
    select doc_id, table_id, row, col, row_span, col_span, text, style, fill, n_cols
    from (from grid_cells where row < header_reach())
    join grid_tables using (doc_id, table_id)
)

select
    doc_id,
    table_id,
    row,
    count_if(text <> '') as n_filled,
    n_filled <= 1 and max(col_span) = any_value(n_cols) and max(col_span) > 1 as is_title,
    n_filled > 2 and regexp_matches(
        string_agg(text, '|' order by col) filter (text <> ''), '^([^|]{1,3}\|){0,3}1\|2\|3(\||$)'
    ) as numbers_columns,
    count_if(is_figure(text) and not is_year_or_date(text)) as n_figures,
    max(row + row_span) as reach,
    bool_or(col_span > 1 and col_span < n_cols and text <> '') as has_groups
from top_cells
group by doc_id, table_id, row
