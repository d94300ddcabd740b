-- A paragraph outside the tables, or a table's part, at its `position` in reading order. Running
-- headers are left out, and so is prose that is far from any table. A `gap` is in font sizes.
with placed_parts as (
    select doc_id, table_id, parts.page, x0, y0, x1, y1, parts.turn = pages.turn as is_upright
    from parts
    join (select doc_id, fragment_id, chain_id from chained_parts) using (doc_id, fragment_id)
    join whole_tables using (doc_id, chain_id)
    join pages using (doc_id, page)
    where not is_nested
),

body_sizes as (
    select doc_id, arg_max(size, (length, size)) as body_size
    from (select doc_id, round(y1 - y0, 1) as size, sum(x1 - x0) as length from extra_lines group by all)
    group by doc_id
),

-- The text around a table may run on to the next page, or start on the one before.
wanted_pages as (
    select
        doc_id, page, width, gutter, body_size,
        (doc_id, page) in (select doc_id, page from bookmarks) as has_bookmark,
        case
            when table_top is not null or lag(table_bottom) over by_page > 0.7 * height then 0
            when lead(table_top) over by_page < 0.3 * height then height / 2
            else height
        end as prose_start
    from pages
    join body_sizes using (doc_id)
    left join (
        select doc_id, page, min(y0) as table_top, max(y1) as table_bottom from placed_parts group by all
    ) using (doc_id, page)
    window by_page as (partition by doc_id order by page)
    qualify page <= 1 + max(page) filter (table_top is not null) over (partition by doc_id)
),

wanted_lines as (
    select doc_id, page, x0, y0, x1, y1, text, is_bold, is_italic, has_figure, widest_gap
    from extra_lines
    join wanted_pages using (doc_id, page)
    where angle = 0 and case
        when y0 >= prose_start then regexp_matches(text, '[^_—–. -]')
        when has_figure then false
        when is_bold or is_italic or y1 - y0 > 1.12 * body_size then true
        else (x1 - x0 < 0.6 * width or regexp_matches(text, '\p{Lu}{4} \p{Lu}{3}'))
            and not ends_clause(text) and (has_bookmark or may_be_numbered(text))
    end
),

items as (
    select
        *,
        if(table_id is null, round(y1 - y0, 1), null) as size,
        -- 1 in the left column, 2 in the right, and 0 across the page.
        case when gutter = 0 then 0 when x1 < gutter then 1 when x0 > gutter then 2 else 0 end as side
    from (
        from wanted_lines
        anti join furniture using (doc_id, page, y0)
        anti join overflow_lines using (doc_id, page, y0)
        union all by name
        from placed_parts
    )
    join wanted_pages using (doc_id, page)
),

-- What runs across both columns parts the page into bands, each read column by column.
banded as (
    select *, count_if(side = 0) over (partition by doc_id, page order by y0, x0)::integer as band
    from items
    where gutter > 0
    union all
    select *, 0 from items where gutter = 0
),

right_edges as (
    select doc_id, page, side, max(x1) as right_edge from items group by all
),

lines as (
    select
        *,
        is_bold::integer + 2 * is_italic::integer as look,
        row_number() over reading as position,
        (y0 - lag(y1) over reading) / greatest(size, 1) as gap,
        lag({
            'page': page, 'size': size, 'look': look, 'ends_clause': ends_clause(text),
            'is_full': x1 > right_edge - 7 * size and x1 - x0 > width * if(side = 0, 0.5, 0.25)
        }) over reading as before
    from banded
    join right_edges using (doc_id, page, side)
    window reading as (order by doc_id, page, band, side, y0, x0)
),

openings as (
    select
        *,
        coalesce(
            before.is_full and before.page = page and abs(before.size - size) < 0.6
            and gap between -0.5 and if(before.ends_clause, 0.5, 1.4)
            and if(
                before.ends_clause,
                before.look = look and not (opens_item(text) or opens_note(text)),
                -- A sentence may change its type, or wrap just before "(1)".
                (before.look = look or gap < 0.4 and not is_bold)
                and (text[1] = '(' or not marks_note(text))
            ),
            false
        ) as goes_on
    from lines
),

-- The first line speaks for a paragraph's look.
texts as (
    select opening, string_agg(text, chr(10) order by position) as text, count(*) as n_lines
    from (
        select position, text, max(position) filter (not goes_on) over (order by position) as opening
        from openings
    )
    group by opening
)

select
    doc_id, page, table_id, is_upright, texts.text, n_lines, size, is_bold, is_italic, has_figure,
    has_bookmark,
    row_number() over (order by position) as position,
    if(before.page = page, gap, null) as gap,
    size / body_size as relative_size,
    widest_gap > 3 * size as has_wide_gap,
    abs(x0 + x1 - width) < 0.08 * width and x0 > 0.2 * width as is_centred
from openings
join texts on opening = position
