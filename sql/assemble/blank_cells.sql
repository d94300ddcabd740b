-- A blank cell where a part is narrower than its table, or lacks one of its columns.
with part_ranges as (
    select
        doc_id, chain_id, page, turn,
        max(row_end) as bottom, min(col) as first_col, max(col_end) as col_end
    from placed_cells
    group by all
),

gaps as (
    select
        part_ranges.*,
        -- A cut row is as wide as the part in which it began.
        lag(bottom, 1, 0) over (partition by doc_id, chain_id order by page) as top,
        n_cols,
        [{col: 0, span: first_col}, {col: col_end, span: n_cols - col_end}] as sides
    from part_ranges
    join whole_tables using (doc_id, chain_id)
),

all_slots as (
    select *, unnest(range(n_cols))::integer as col
    from (
        select doc_id, chain_id, page, turn, n_cols, unnest(range(top, bottom)) as row
        from gaps
        semi join text_columns using (doc_id, chain_id)
    )
),

covered_slots as (
    select doc_id, chain_id, row, unnest(range(col, col + col_span)) as col
    from (
        select doc_id, chain_id, col, col_span, unnest(range(row, row + row_span)) as row
        from whole_cells
        semi join text_columns using (doc_id, chain_id)
    )
),

blanks as (
    select doc_id, chain_id, page, turn, unnest(range(top, bottom)) as row, gap.col, gap.span
    from (select *, unnest(sides) as gap from gaps anti join text_columns using (doc_id, chain_id))
    where gap.span > 0
    union all
    select doc_id, chain_id, page, turn, row, col, 1
    from all_slots
    anti join covered_slots using (doc_id, chain_id, row, col)
)

select
    doc_id, chain_id, page, turn,
    row::integer as row, col, 1 as row_span, span as col_span,
    '' as text, '' as raw_text, 0::bigint as style, -1 as fill, 0 as borders, 0 as angle,
    'left' as align, 'top' as valign
from blanks
