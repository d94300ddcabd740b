-- One of the first eight rows of a candidate's part, which may be a header or a repeat of one.
select
    doc_id,
    fragment_id,
    row,
    -- A repeated header may leave out its footnote marks.
    regexp_replace(
        string_agg(without_spaces(raw_text), '|' order by col) filter (n_lines > 0),
        '[*⁰¹²³⁴-⁹]+(\||$)', '\1', 'g'
    ) as wording,
    arg_min(without_spaces(raw_text), col) filter (n_lines > 0) as first_heading,
    count_if(n_lines > 0) as n_filled,
    -- Russian tables number their columns, and may repeat that row alone.
    n_filled > 2 and wording = array_to_string(range(1, n_filled::bigint + 1), '|')
        as numbers_columns,
    not numbers_columns and bool_or(is_figure(raw_text) and not is_year_or_date(raw_text))
        as has_figures,
    n_filled = 1 and states_unit(max(raw_text)) as is_unit_line,
    bool_or(col = 0 and n_lines > 0) as has_label,
    max(col_span) > 1 and count(*) > 1 or max(row_span) > 1 as has_merges,
    bool_and(is_bold(style)) filter (n_lines > 0) as is_bold,
    bool_and(fill >= 0) as is_shaded,
    max(y1) - min(y0) as height -- of its tallest cell
from printed_cells
semi join (
    select doc_id, unnest([up.fragment_id, fragment_id]) as fragment_id from link_candidates
) using (doc_id, fragment_id)
where row < 8
group by doc_id, fragment_id, row
