-- An unruled part that is followed by full pages with no table and no text in its first column.
-- One of its cells may fill them, up to `last_page`.
with texts as (
    select doc_id, page, min(x0) as text_left, max(y1) as text_bottom
    from body_lines
    anti join parts using (doc_id, page)
    group by doc_id, page
),

last_parts as (
    select doc_id, page, fragment_id, is_ruled, y1, col_edges
    from parts
    where not is_nested
    qualify position = max(position) over (partition by doc_id, page)
),

following as (
    select texts.doc_id, fragment_id, texts.page
    from texts
    join pages using (doc_id, page)
    asof join last_parts on last_parts.doc_id = texts.doc_id and last_parts.page < texts.page
    where not is_ruled and least(y1, text_bottom) > 0.8 * height
        and text_left >= col_edges[2] - edge_tolerance()
    qualify texts.page - last_parts.page
        = row_number() over (partition by texts.doc_id, fragment_id order by texts.page)
)

select doc_id, fragment_id as upper_id, max(page) as last_page
from following
group by doc_id, fragment_id
