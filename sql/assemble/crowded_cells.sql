-- A cell in which a figure shares its place with another, or with a line of other text, and so has
-- no value. Where no rules bound the cell, they were most likely printed as two.
with bare as (
    select
        doc_id, chain_id, page, turn, x0, y0, x1, y1, raw_text,
        regexp_replace(raw_text, '[$€£¥] ?| ?[%)]|[(−]', '', 'g') as figures
    from whole_cells
    where regexp_matches(raw_text, '(?s)\d.*\s.*\d|\d[,.]\d.*\n|\n.*\d[,.]\d')
)

select doc_id, chain_id, page, turn, x0, y0, x1, y1, replace(raw_text, chr(10), ' ') as text
from bare
where not is_well_formed(figures) and (
    regexp_matches(figures, '(?m)^-?\d[\d,.]*( -?\d[\d,.]*)+$')
    or contains(figures, chr(10)) and regexp_matches(figures, '(?m)^-?\d+([,.]\d+)+$')
    or regexp_full_match(figures, '-?\d{1,3}(\n-?\d{1,3})+')
)
