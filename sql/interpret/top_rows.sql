-- One of a table's first rows, with the evidence for and against its being a header.
with top_cells as (
    select
        doc_id, table_id, row, col, row_span, col_span, text, n_rows, n_cols, n_repeated,
        found_header_rows, defined_header_rows,
        row < frozen_rows and frozen_rows < least(n_rows, max_header_rows()) as is_frozen,
        text <> '' as is_filled,
        coalesce(is_hidden, false) as is_hidden,
        is_bold(style) as is_bold,
        fill,
        holds_figure(text, stored_value) as is_figure,
        kind = 'figures' and col > 0 as is_in_figure_column,
        is_in_figure_column and is_filled and not is_figure and not marks_no_figure(text)
            and not is_marked_figure(text) and row < first_figure_row as names_figures,
        has_digits
    from (from grid_cells where row < max_header_rows())
    join grid_tables using (doc_id, table_id)
    left join column_kinds using (table_id, col)
)

select
    doc_id, table_id, row, n_rows, n_cols, n_repeated, found_header_rows, defined_header_rows,
    bool_or(is_frozen) as is_frozen,
    count(*) as n_cells,
    count_if(is_filled) as n_filled,
    list_sort(list({col: col, text: text}) filter (is_filled)) as texts,
    arg_min(text, col) filter (is_filled and not is_hidden) as first_shown,
    n_cells = 1 and max(col_span) = n_cols and n_cols > 1 as is_title,
    -- "Project: Stadium" names no column.
    n_filled = 1 and n_cols > 2 and texts[1].col = 0 and regexp_matches(texts[1].text, '[:：].')
        as is_statement,
    count(*) filter (gives_code(text)) = 1 as names_account,
    -- The first columns may be lettered: А, Б, 1, 2, 3.
    n_filled > 2 and regexp_matches(
        array_to_string([cell.text for cell in texts], '|'), '^([A-ZА-Я甲乙丙]\|){0,3}1\|2\|3(\||$)'
    ) and texts[-1].text in (n_filled::varchar, (n_filled - 1)::varchar, (n_filled - 2)::varchar)
    or n_filled > 2 and count(*) filter (regexp_full_match(text, '\(\d+\)')) = n_filled
        and count(distinct serial_of(text) - col) = 1 as numbers_columns,
    count_if(is_figure) as n_figures,
    -- Words that stand above all the figures of their columns.
    count(*) filter (names_figures) as n_names,
    count(distinct text) filter (names_figures) as n_distinct_names,
    count(*) filter (is_in_figure_column) as n_figure_cols,
    -- Its headings do not tell all the columns of figures apart.
    n_distinct_names < n_figure_cols or bool_or(col > 0 and col_span > 1) as is_unfinished,
    -- Months or days: Town, 1, 2, 3.
    n_figures > 2 and n_figures = n_filled - 1 and not bool_or(col = 0 and is_figure)
        and count(*) filter (text = col::varchar) = n_figures as counts_columns,
    bool_or(col = 1 and is_year_heading(text) and has_digits) as has_year_over_codes,
    n_names = 0 and bool_or(is_in_figure_column and marks_no_figure(text)) as has_no_figure_marks,
    n_names = 0 and bool_or(is_in_figure_column and is_marked_figure(text)) as has_marked_figures,
    bool_or(col = 0 and (is_iso_date(text) or is_figure)) as opens_as_record,
    count_if(is_year_or_date(text)) as n_dates,
    count_if(regexp_full_match(text, '[$€£] ?[\d(].*|\(?\d+,\d{3}\)?|\(\d+\.\d+\)')) as n_amounts,
    max(length(text)) as longest,
    max(row + row_span) as row_end,
    bool_or(col_span > 1 and col_span < n_cols and is_filled) as has_groups,
    flatten(list(range(col, col + col_span)) filter (is_filled)) as headed_cols,
    -- Headings that end here, having no columns to be divided among.
    list(col) filter (is_filled and col_span = 1 and row_span = 1) as leaves,
    bool_or(col = 0 and is_filled) as has_label,
    coalesce(bool_and(is_bold) filter (is_filled), false) as is_bold,
    if(min(fill) >= 0, max(fill), -1) as shade,
    coalesce(
        bool_or(col = 0 and is_bold) and bool_or(col = 1 and is_filled and not is_bold)
        or bool_or(col = 0 and fill >= 0) and bool_or(col = 1 and fill < 0), false
    ) as is_side_headed
from top_cells
group by doc_id, table_id, row, n_rows, n_cols, n_repeated, found_header_rows, defined_header_rows
