-- A line beside a table. `place` counts outwards: -1 is the nearest above it, 1 the nearest below.
-- Heights run on through the pages, since a caption may be left at the foot of the page before.
with placed as (
    select
        doc_id, table_id, parts.page, x0, x1, is_ruled, continues,
        parts.page * 1e5::double + y0 as top,
        parts.page * 1e5::double + y1 as bottom,
        parts.page = max(parts.page) over (partition by table_id) as is_last,
        parts.turn = pages.turn as is_upright
    from parts
    join (select doc_id, fragment_id, chain_id, continues from chained_parts)
        using (doc_id, fragment_id)
    join whole_tables using (doc_id, chain_id)
    join pages using (doc_id, page)
    where not is_nested
),

-- Another table hides the lines beyond it, unless the two stand side by side (within 20 points).
bounded as (
    select
        *,
        max(bottom) over (
            partition by doc_id order by top range between unbounded preceding and 20 preceding
        ) as upper_bound,
        min(top) over (
            partition by doc_id order by bottom range between 20 following and unbounded following
        ) as lower_bound,
        count(*) over (
            partition by doc_id order by top range between 60 preceding and 60 following
        ) = 1 as is_alone
    from placed
),

paired as (
    select
        own.doc_id, table_id, line.page, line.text, is_ruled, is_large,
        is_bold(line.style) as is_bold,
        font_size(line.style) as size,
        line.page * 1e5::double + (line.y0 + line.y1) / 2 as middle,
        middle < top as is_above,
        if(is_above, top - middle, middle - bottom) as distance,
        abs(line.x0 + line.x1 - own.x0 - own.x1) < 30 and line.x0 > own.x0 + 30 as is_centred
    from (select *, unnest([page - 1, page]) as line_page from bounded where is_upright) as own
    join body_lines as line on line.doc_id = own.doc_id and line.page = line_page
    where not is_footnote and case
        when line.x1 > own.x0 - 100 and line.x0 < own.x1 + 20 then true
        -- A unit is set against a margin, however narrow its table is.
        when is_alone and top - middle between 0 and 40 then states_unit(line.text)
    end and (
        not continues and middle < top and middle > coalesce(upper_bound, 0)
        or is_last and middle > bottom and middle < coalesce(lower_bound, 'inf')
    )
)

select
    doc_id, table_id, page, text, is_bold, is_large, is_centred, size, middle, is_ruled,
    row_number() over outwards * if(is_above, -1, 1) as place,
    -- In font sizes, from the table or the line before. A page break counts as a blank line.
    distance - lag(distance, 1, 0) over outwards as step,
    if(step > 5e4, 2.5, step / greatest(size, 1)) as gap
from paired
window outwards as (partition by table_id, is_above order by distance, text)
qualify abs(place) <= 4
