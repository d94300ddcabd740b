-- A row below the header that is not an ordinary one: a section's title, a subtotal, a total,
-- or the header over again.
with leading_cells as materialized (
    select
        doc_id, table_id, row, col, row_span, col_span, text,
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
        bool_or(other.col < labels.col and regexp_matches(other.text, '(?i)[a-zа-я一-龥]{2}'))
            as follows_words,
        bool_or(other.col > labels.col and is_numeric(other.text)) as has_figures,
        sum(other.col_span) as n_own_cols
    from grid_cells as other
    join labels using (doc_id, table_id, row)
    group by all
),

kinds as materialized (
    select
        doc_id, table_id, row, row_span, text,
        case
            when says_total and (is_plain_total(text) or has_figures and not follows_words)
                and not says_of_which(text) and (has_figures or not follows_words) then 'total'
            when col = 0 and n_filled = 1 and n_own_cols = n_cols and row + row_span < n_rows
                and n_cols > 1 and (col_span = n_cols or is_marked and n_cols > 2) then 'section'
        end as kind
    from labels
    join surroundings using (doc_id, table_id, row, col)
    join grid_tables using (doc_id, table_id)
),

-- A total is a subtotal if it says so, or if a total of a higher rank follows it.
ranked as (
    select
        *,
        case
            when kind = 'section' then 0
            when says_subtotal(text) then 1
            when says_grand_total(text) then 4
            when is_plain_total(text) then 3
            else 2
        end as rank,
        max(rank) over (partition by table_id order by row desc) as highest_rank
    from kinds
    where kind is not null
),

headings as (
    select
        doc_id, table_id, header_rows, row as header_row, col, text,
        count(*) over (partition by table_id, row) as n_headings
    from (from grid_cells where row < max_header_rows() and text <> '')
    join headers using (doc_id, table_id)
    where row < header_rows
),

repeats as (
    select doc_id, table_id, row
    from grid_cells
    join headings using (doc_id, table_id, col, text)
    where row >= header_rows
    group by doc_id, table_id, row, header_row, n_headings
    having count(*) = n_headings and n_headings > 1 and not bool_and(is_numeric(text))
    -- Lower tiers count only beneath the top one.
    qualify bool_or(min(col) = 0) over (partition by table_id, row - header_row)
),

marks as (
    select
        doc_id, table_id,
        unnest(range(row, row + row_span))::integer as row,
        if(rank = 1 or rank between 2 and highest_rank - 1, 'subtotal', kind) as row_kind,
        text as label
    from ranked
    union all
    select doc_id, table_id, row, 'header', null from repeats
)

select doc_id, table_id, row, min(row_kind) as row_kind, min(label) as label
from marks
group by doc_id, table_id, row
