-- A label that makes its row a section's title, or says that it is a total.
with leading_cells as materialized (
    select
        doc_id, table_id, row, col, row_span, col_span, text, style,
        says_total(text) as says_total,
        if(col = 0, is_section or is_bold(style) or looks_like_section(text), false) as is_marked
    from named_cells
    where col < max_label_cols() and not is_header and not is_typed
        and text <> '' and length(text) <= 80
),

labels as (from leading_cells where says_total or col = 0 and (col_span > 1 or is_marked)),

surroundings as (
    select
        labels.doc_id, labels.table_id, labels.row, labels.col,
        count_if(other.text <> '') as n_filled,
        bool_or(other.col < labels.col and has_word(other.text))
            as follows_words,
        bool_or(other.col > labels.col and is_numeric(other.text)) as has_figures,
        sum(other.col_span) as n_own_cols
    from grid_cells as other
    join labels using (doc_id, table_id, row)
    group by all
)

select
    doc_id, table_id, row, col, row_span, col_span, text, style,
    case
        when says_total and (is_plain_total(text) or has_figures and not follows_words)
            and not says_of_which(text) and (has_figures or not follows_words) then 'total'
        when col = 0 and n_filled = 1 and n_own_cols = n_cols and row + row_span < n_rows
            and n_cols > 1 and (col_span = n_cols or is_marked and n_cols > 2) then 'section'
    end as kind
from labels
join surroundings using (doc_id, table_id, row, col)
join grid_tables using (doc_id, table_id)
where kind is not null
