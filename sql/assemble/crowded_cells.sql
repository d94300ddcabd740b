-- A cell of an unruled fragment in which a figure shares its place with other text, and so has no
-- value. Only a line break or a gap parts them, where there should have been a cell's edge.
with candidates as (
    select doc_id, cell_id, text, widest_gap > 0.9 * font_size(style) as has_gap
    from cell_lines
    semi join (
        select doc_id, cell_id from cell_lines where line = 1 or contains(ltrim(text, '$€£ '), ' ')
    ) using (doc_id, cell_id)
    where regexp_matches(text, '\d')
),

bare as (
    select doc_id, cell_id, has_gap, regexp_replace(text, '[$€£¥] ?| %', '', 'g') as text
    from candidates
)

select doc_id, fragment_id, x0, y0, x1, y1, replace(raw_text, chr(10), ' ') as text
from printed_cells
semi join (from fragments where not is_ruled) using (doc_id, fragment_id)
semi join (
    from bare
    where if(
        has_gap and contains(text, ' '),
        regexp_matches(text, ' [-−(]?\d[\d,.]*[%)]*$|^[-−(]?(\d\d+|\d+[,.]\d[\d,.]*)[%)]* '),
        regexp_full_match(text, '([-−(]?\d+([,.]\d+)+[%)]* ?)+')
    )
) using (doc_id, cell_id)
where not is_well_formed(regexp_replace(raw_text, '[$€£¥]\s?|\s[%)]', '', 'g'))
