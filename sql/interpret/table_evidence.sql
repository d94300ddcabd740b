-- A table of a PDF, with the features from which models/confidence.onnx judges it.
with filled as materialized (
    select
        table_id, row, col, row_span * col_span as n_slots, text,
        row_kind = 'header' as is_header,
        coalesce(len(list_distinct([without_rules(run.style) for run in runs])) > 1, false)
            as is_mixed,
        length(raw_text) - length(replace(raw_text, chr(10), '')) as n_breaks,
        bbox[4] - bbox[2] as height,
        value is not null as is_figure
    from cells
    where page is not null and text <> ''
),

by_row as (
    select
        table_id, is_header,
        count(*) as n_filled,
        sum(n_slots) as n_slots,
        count_if(n_slots > 1) as n_merged,
        count_if(is_figure) as n_figures,
        count_if(holds_two_figures(text)) as n_fused,
        count_if(strlen(text) < 60 and contains(text, '(') <> contains(text, ')')) as n_unbalanced,
        sum(strlen(text)) as n_bytes,
        count_if(is_mixed or strlen(text) - length(text) between 1 and 6) as n_marked,
        sum(n_breaks) as n_breaks,
        min(height) / (max(n_breaks) + 1) as line_height,
        hash(min(text) filter (col = 0)) as label,
        bool_or(col = 0) as has_label,
        bool_or(col = 0 and text[1] between 'a' and 'z') as opens_in_lower_case
    from filled
    group by table_id, row, is_header
),

by_column as (
    select table_id, count(*) as n_filled, avg(is_figure::integer) as share_figures
    from filled
    where not is_header
    group by table_id, col
),

columns as (
    select
        table_id,
        min(n_filled) / max(n_filled) as share_sparsest,
        avg(least(share_figures, 1 - share_figures)) as share_mixed
    from by_column
    group by table_id
),

contents as (
    select
        table_id,
        sum(n_slots) as n_slots,
        sum(n_bytes) / sum(n_filled) as bytes_per_cell,
        sum(n_merged) / sum(n_filled) as share_merged,
        sum(n_figures) / sum(n_filled) as share_figures,
        sum(n_fused) / sum(n_filled) as share_fused,
        sum(n_unbalanced) / sum(n_filled) as share_unbalanced,
        coalesce(sum(n_filled) filter (is_header), 0) / sum(n_filled) as share_header,
        avg((not is_header and n_filled = 1)::integer) as share_lone_rows,
        avg((not is_header and not has_label)::integer) as share_unlabelled,
        avg((not is_header and n_figures = 0 and n_filled > 1)::integer) as share_text_rows,
        count_if(not is_header and n_figures = 0 and n_filled > 1) as n_text_rows,
        coalesce(sum(n_breaks) filter (is_header), 0) / sum(n_filled) as header_breaks,
        sum(n_marked) / sum(n_filled) as share_marked,
        max(line_height) / median(line_height) as tallest_row,
        count(distinct label) / count(*) as share_distinct,
        avg(opens_in_lower_case::integer) as share_lower_case
    from by_row
    group by table_id
),

reported as (
    select
        table_id,
        count_if(kind = 'stray_text') as n_stray_texts,
        count_if(kind = 'header_in_body') as n_headers_in_body
    from issues
    group by table_id
),

surroundings as (
    select
        table_id,
        min(gap) filter (place = -1) as gap_above,
        min(gap) filter (place = 1) as gap_below
    from nearby_lines
    group by table_id
)

select
    doc_id, table_id, n_rows, n_cols, header_rows,
    part_evidence.* exclude (doc_id, chain_id),
    contents.* exclude (table_id, n_slots),
    n_slots / (n_rows * n_cols) as share_filled,
    share_sparsest, share_mixed, gap_above, gap_below,
    coalesce(n_stray_texts, 0) as n_stray_texts,
    coalesce(n_headers_in_body, 0) as n_headers_in_body,
    caption is not null as has_caption
from whole_tables
join part_evidence using (doc_id, chain_id)
join headers using (doc_id, table_id)
left join captions using (doc_id, table_id)
left join contents using (table_id)
left join columns using (table_id)
left join reported using (table_id)
left join surroundings using (table_id)
