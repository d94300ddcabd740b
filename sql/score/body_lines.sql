-- A line of text outside the tables that is not furniture, marked if it is part of a footnote.
with own as (
    select
        lines.*,
        font_size(style) as size,
        median(font_size(style)) over (partition by doc_id) as usual_size
    from lines
    anti join furniture using (doc_id, page, y0)
),

-- Low on the page, a footnote opens with a raised digit, or with any mark if all below is small.
marked as (
    select
        own.*,
        y0 > 0.6 * height and (
            regexp_matches(text, '^[⁰¹²³⁴-⁹]')
            or max(size) over beneath < 0.95 * usual_size
            and regexp_matches(text, '^([*†①-⑳]|\d{1,3} ?[\pL«"“])')
        ) as opens_footnote
    from own
    join pages using (doc_id, page)
    window beneath as (partition by doc_id, page order by y0 desc)
)

select
    doc_id, page, text, x0, y0, x1, y1, widest_gap, style,
    size > 1.3 * usual_size as is_large,
    bool_or(opens_footnote) over (partition by doc_id, page order by y0) as is_footnote
from marked
