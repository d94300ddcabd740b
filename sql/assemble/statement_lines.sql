-- A line that may speak for a whole page or document: any on the first two pages, and any that may
-- state a scale or a currency. The latter is joined to its neighbours in the same paragraph.
with lines as (
    select
        doc_id, page, y0, text,
        may_state_scale(text) as has_cue,
        if(y0 - lag(y1) over downwards < 0.8 * (y1 - y0), lag(text) over downwards, null) as above,
        if(lead(y0) over downwards - y1 < 0.8 * (y1 - y0), lead(text) over downwards, null) as below
    from extra_lines
    semi join (from extra_lines where page <= 2 or may_state_scale(text)) using (doc_id, page)
    window downwards as (partition by doc_id, page order by y0, x0)
)

select
    doc_id, page, y0,
    if(has_cue, one_line(concat_ws(' ', above, text, below)), text) as text
from lines
where has_cue or page <= 2
