-- A label that makes its row a section's title, or says that it is a total.
with bare_rows as materialized (
    select table_id, row, text as title
    from (from grid_cells where col = 0 and text <> '')
    semi join (from grid_cells where col = 1 and text = '') using (table_id, row)
),

first_items as (
    select
        table_id, row, title,
        any_value(text) filter (col = 0) as item,
        bool_or(col = 1 and holds_figure(text, stored_value)) as has_figure
    from (select * replace (row - 1 as row) from grid_cells where col < 2)
    join bare_rows using (table_id, row)
    group by table_id, row, title
),

-- However plainly it is set, a label is a title if the same item opens the figures under another.
repeating as (
    select table_id, row, true as opens_like_another
    from first_items
    where has_figure and has_letters(item) and not says_total(item)
    qualify count(distinct title) over (partition by table_id, item) > 1
),

leading_cells as materialized (
    select
        doc_id, table_id, row, col, row_span, col_span, text, style,
        says_total(text) as says_total,
        case when col = 0 then
            is_section or is_bold(style) or looks_like_section(text) or opens_like_another
        end as is_marked
    from named_cells
    left join repeating using (table_id, row)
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
