-- A line that may speak for a whole page or document: any on the first two pages, and any that may
-- state a scale or a currency. The latter is joined to its neighbours in the same paragraph.
with cued as materialized (
    select doc_id, page, x0, y0, x1, y1 from extra_lines where may_state_scale(text)
)

select
    doc_id, page, cued.y0,
    one_line(string_agg(line.text, ' ' order by line.y0, line.x0)) as text
from extra_lines as line
join cued using (doc_id, page)
where greatest(line.y0 - cued.y1, cued.y0 - line.y1) < 0.8 * (cued.y1 - cued.y0)
    and line.x0 <= cued.x1 and line.x1 >= cued.x0
group by doc_id, page, cued.y0, cued.x0
union all
select doc_id, page, y0, text
from extra_lines
anti join cued using (doc_id, page, x0, y0)
where page <= 2
