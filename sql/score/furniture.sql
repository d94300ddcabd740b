-- A line or a fragment that is page furniture: a running header or footer, or a page number.
-- It repeats in one place, with the same numbers or ones that count the pages.
with sized_pages as (
    select
        doc_id,
        page,
        height,
        -- Furniture lies within these margins; a footer's text may start higher than its table.
        0.17 * height as header_end,
        0.8 * height as footer_start,
        0.85 * height as footer_table_start,
        0.075 * height as outer_margin, -- narrower than the margins of a text area
        count(*) over (partition by doc_id) as n_pages
    from pages
),

-- How near to the paper's edges a document's long tables commonly come.
table_limits as (
    select
        doc_id,
        height,
        quantile_disc(y0, 0.2) as tables_top,
        quantile_disc(y1, 0.8) as tables_bottom
    from fragments
    join sized_pages using (doc_id, page)
    where y1 - y0 > height / 2
    group by doc_id, height
    having count(*) >= 3
),

marginal_fragments as (
    select
        doc_id, page, fragment_id, y0, y1, least(y0, height - y1) < outer_margin as in_outer_margin
    from fragments
    join sized_pages using (doc_id, page)
    where (y1 < header_end or y0 > footer_table_start) and not is_named(is_table)
),

items as (
    select
        doc_id, page, null as fragment_id, y0, y1, false as in_outer_margin, text, false as is_data
    from lines
    join sized_pages using (doc_id, page)
    where y1 < header_end or y0 > footer_start
    union all
    select
        marginal_fragments.*,
        string_agg(raw_text, ' ' order by cell_id),
        bool_or(is_figure(raw_text) and not is_year_or_date(raw_text)) or max(n_lines) = 0
    from printed_cells
    join marginal_fragments using (doc_id, fragment_id)
    group by all
),

marginal as (
    select
        items.*,
        fragment_id is null as is_line,
        y0 < height / 2 as is_top,
        round(if(is_top, y0, height - y1) / 3) as place, -- from the paper's edge, in 3-point steps
        regexp_replace(without_spaces(text), '\d+', '#', 'g') as wording,
        list_sum(regexp_extract_all(text, '\d{1,9}')::bigint[])::bigint as numbers,
        n_pages,
        if(is_top, y0 > tables_top, y1 < tables_bottom) as is_in_text_area,
        row_number() over (
            partition by doc_id, page, is_top order by if(is_top, y0, -y0), fragment_id
        ) as depth
    from items
    join sized_pages using (doc_id, page)
    left join table_limits using (doc_id, height)
),

repeats as (
    select
        *,
        greatest(
            count(*) over (partition by doc_id, is_top, place, without_spaces(text)),
            count(*) over (partition by doc_id, is_top, place, wording, numbers - page)
        ) as n_repeats,
        count(*) over (partition by doc_id, is_top, place) as n_in_place,
        -- A running header may say that its chapter is continued, on pages with no table too.
        bool_and(has_table is true) over (partition by doc_id, is_top, place, without_spaces(text))
            as is_only_by_tables
    from marginal
    left join (select distinct doc_id, page, true as has_table from fragments) using (doc_id, page)
    where depth <= 4
),

judged as (
    select
        *,
        case
            when is_line and depth <= 2 and is_page_number(text) then true
            when is_line and depth = 1 and holds_page_number(text) then true
            when is_in_text_area then false
            when n_repeats < if(n_pages <= 4 or n_repeats = n_in_place, 2, 3) then false
            -- Body text and the ends of tables also repeat by chance, among much that does not.
            when n_repeats < n_in_place / if(is_line, 8, 2) then false
            when is_line or in_outer_margin
                then (not is_caption(text) or heads_front_matter(lower(text)))
                and not (says_continued(text) and is_only_by_tables)
            -- A table that may lie in the text area must be all words, and on most pages.
            else not is_data and n_repeats >= greatest(3, 0.6 * n_pages)
        end as recurs
    from repeats
),

-- A header that names the current section changes its words, but keeps its place.
placed as (
    select
        *,
        recurs or is_line and n_in_place >= 4
        and avg(recurs::integer) over (partition by doc_id, is_top, place) > 0.6 as is_furniture
    from judged
),

-- A web page is printed with its page numbers just under the text, at any height.
trailing_numbers as (
    select doc_id, page, y0
    from (from lines qualify y0 = max(y0) over (partition by doc_id, page))
    where serial_of(text) is not null
    qualify count(*) over (partition by doc_id, serial_of(text) - page) >= 3
)

select doc_id, page, fragment_id, y0
from placed
-- A table on each page may have its unit in the same place.
where is_furniture and not (is_line and length(text) < 30 and unit_of(text) <> '')
-- At most one other line stands between furniture and the paper's edge.
qualify depth <= 1 + row_number() over (partition by doc_id, page, is_top order by depth)
union
select doc_id, page, null, y0 from trailing_numbers
