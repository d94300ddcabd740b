-- A cell of a table: a whole cell, or a blank where a part is narrower than its table.
with reach as (
    select
        doc_id, head_id, fragment_id, page, turn,
        min(row) as top, max(row_end) as bottom, min(col) as first_col, max(col_end) as col_end
    from placed_cells
    group by all
),

gaps as (
    select
        reach.*,
        unnest([{col: 0, span: first_col}, {col: col_end, span: n_cols - col_end}]) as gap
    from reach
    join whole_tables using (doc_id, head_id)
    where first_col > 0 or col_end < n_cols
)

from whole_cells
union all by name
select
    doc_id, head_id, page, turn,
    row::integer as row, gap.col as col, 1 as row_span, gap.span as col_span,
    '' as text, '' as raw_text, 0::bigint as style, -1 as fill, 0 as borders, 0 as angle,
    'left' as align, 'top' as valign
from gaps, range(top, bottom) as rows (row)
where gap.span > 0
-- A cut row lies in two parts, and gets its blank once.
qualify page = min(page) over (partition by doc_id, head_id, row, col)
