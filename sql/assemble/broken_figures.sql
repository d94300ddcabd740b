-- A cell that holds more or less than one whole figure: two figures, a figure over other text, or a
-- figure without its closing bracket or its percent sign. It has no value, or a wrong one.
with suspects as (
    select
        doc_id, chain_id, row, col, page, turn, x0, y0, x1, y1, raw_text,
        regexp_replace(raw_text, '[$€£¥] ?| ([%)])', '\1', 'g') as signed,
        translate(signed, '()%−-', '') as bare
    from whole_cells
    where regexp_matches(
        raw_text, '\d[ %)]*\s[-−($€£¥ ]*\d|\d[,.]\d+[ %)]*\n|\n.*\d[,.]\d|\([$ ]*[\d,.]+$'
    )
),

lone_signs as (
    select doc_id, chain_id, row, col, raw_text as sign
    from whole_cells
    where raw_text in ('%', ')', ')%', '%)')
)

select
    doc_id, chain_id, page, turn, x0, y0, x1, y1, replace(raw_text, chr(10), ' ') as text,
    regexp_full_match(signed, '\([\d,.]+') as is_cut
from suspects
where is_cut or not is_well_formed(signed) and (
    regexp_matches(bare, '(?m)^\d+([,.]\d+)*( \d+([,.]\d+)*)+$')
    or contains(bare, chr(10)) and regexp_matches(bare, '(?m)^\d+([,.]\d+)+$')
    or regexp_full_match(bare, '\d{1,3}(\n\d{1,3})+')
)
union all
select cell.doc_id, cell.chain_id, page, turn, x0, y0, x1, y1, raw_text || ' | ' || sign, true
from whole_cells as cell
join lone_signs
    on lone_signs.doc_id = cell.doc_id and lone_signs.chain_id = cell.chain_id
    and lone_signs.row = cell.row and lone_signs.col = cell.col + col_span
-- In the first column, the figure numbers a row whose unit follows.
where cell.col > 0 and is_figure(raw_text)
