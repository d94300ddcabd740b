-- A place where two things may be one, but the page cannot tell. Both are kept as printed.
with at_breaks as (
    select
        doc_id, fragment_id,
        'The first row may be the rest of the last row on the page before' as detail
    from row_breaks
    where may_be_cut and not is_cut
    union all
    select
        doc_id, fragment_id,
        'This merged cell may go on from the page before: ' || one_line(down_cell.raw_text)[:80]
    from joined_facing_cells
    semi join (from placed_cells where whole_id = cell_id) as cells
        on cells.doc_id = joined_facing_cells.doc_id and cells.cell_id = down_cell.cell_id
    where is_aligned and is_restated and down_has_text and not is_figure(down_cell.raw_text)
        and least(up_cell.row_span, down_cell.row_span) > 1
    union all
    select
        doc_id, arg_min(fragment_id, position) filter (by_text),
        'No page has text in every column, so two columns may be one that has moved'
    from chained_parts
    join whole_tables using (doc_id, chain_id)
    group by doc_id, chain_id, n_cols
    having bool_or(by_text) and max(len(extents)) < n_cols
),

past_ends as (
    select
        doc_id, upper_id as fragment_id,
        'Text at the top of the next page may end the last row: ' || arg_min(text, y0)[:80]
    from lines_between
    anti join overflow_lines using (doc_id, page, y0)
    join pages using (doc_id, page)
    where lines_between.fragment_id is null and is_overleaf and is_cell_text and y0 < 0.15 * height
    group by doc_id, upper_id
),

in_cells as (
    select
        doc_id, fragment_of(cell_id) as fragment_id,
        'Two figures in a cell may be one that wraps: ' || one_line(min(raw_text))[:80] as detail
    from (from line_joins where may_split_figure)
    join printed_cells using (doc_id, cell_id)
    where line < n_lines - 1
    group by doc_id, fragment_of(cell_id)
)

select doc_id, table_id, page, detail
from (from at_breaks union all from past_ends union all from in_cells)
join chained_parts using (doc_id, fragment_id)
join whole_tables using (doc_id, chain_id)
