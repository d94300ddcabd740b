-- A cell of a table: a whole cell, or a blank where a part is narrower than its table.
with reach as (
    select
        doc_id, head_id, page, turn,
        max(row_end) as bottom, min(col) as first_col, max(col_end) as col_end
    from placed_cells
    group by all
),

gaps as (
    select
        reach.*,
        -- A cut row is as wide as the part in which it began.
        lag(bottom, 1, 0) over (partition by doc_id, head_id order by page) as top,
        [{col: 0, span: first_col}, {col: col_end, span: n_cols - col_end}] as sides
    from reach
    join whole_tables using (doc_id, head_id)
)

from whole_cells
union all by name
select
    doc_id, head_id, page, turn,
    row::integer as row, gap.col as col, 1 as row_span, gap.span as col_span,
    '' as text, '' as raw_text, 0::bigint as style, -1 as fill, 0 as borders, 0 as angle,
    'left' as align, 'top' as valign
from (
    select *, unnest(range(top, bottom)) as row
    from (select *, unnest(sides) as gap from gaps)
    where gap.span > 0
)
