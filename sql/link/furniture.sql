-- A line or a fragment that belongs to the page, not to its contents: a running header or footer,
-- or a page number. It repeats in one place, with the same numbers or ones that count the pages.
with fragment_texts as (
    select doc_id, fragment_id, string_agg(raw_text, ' ' order by cell_id) as text
    from printed_cells
    semi join (
        select doc_id, fragment_id
        from fragments join pages using (doc_id, page)
        where y1 < 0.17 * height or y0 > 0.85 * height
    ) using (doc_id, fragment_id)
    group by doc_id, fragment_id
),

items as (
    select doc_id, page, null as fragment_id, y0, y1, text from lines
    union all
    select doc_id, page, fragment_id, y0, y1, text
    from fragments join fragment_texts using (doc_id, fragment_id)
),

marginal as (
    select
        items.*,
        y0 < height / 2 as is_top,
        round(if(is_top, y0, height - y1) / 3) as place,
        regexp_replace(squeezed(text), '\d+', '#', 'g') as wording,
        coalesce(list_sum(regexp_extract_all(text, '\d{1,9}')::bigint[]), 0) as numbers,
        n_pages,
        row_number() over (
            partition by doc_id, page, is_top order by if(is_top, y0, -y0), fragment_id
        ) as depth
    from items
    join (from pages select *, count(*) over (partition by doc_id) as n_pages) using (doc_id, page)
    where y1 < 0.17 * height or y0 > 0.8 * height
),

repeats as (
    select
        *,
        greatest(
            count(*) over (partition by doc_id, is_top, place, wording, numbers),
            count(*) over (partition by doc_id, is_top, place, wording, numbers - page)
        ) as n_repeats,
        count(*) over (partition by doc_id, is_top, place) as n_in_place
    from marginal
    where depth <= 4
),

judged as (
    select
        *,
        fragment_id is null and depth <= 2 and is_page_number(text)
        or fragment_id is null and depth = 1 and regexp_matches(text, '(?i)page \d+ of \d+|第\s*\d+\s*页')
        or n_repeats >= if(n_pages <= 4 or n_repeats = n_in_place, 2, 3)
        -- Body text and the tails of tables also repeat by chance, among much that does not.
        and n_repeats >= n_in_place / if(fragment_id is null, 8, 2)
        and not is_caption(text) and not says_continued(text) as recurs
    from repeats
),

-- A header that names the current section changes its words, but keeps its place.
placed as (
    select
        *,
        recurs or fragment_id is null and n_in_place >= 4
        and avg(recurs::integer) over (partition by doc_id, is_top, place) > 0.6 as is_furniture
    from judged
)

select doc_id, page, fragment_id, is_top, y0, y1
from placed
where is_furniture
-- Furniture has no contents between it and the paper's edge.
qualify depth <= 1 + row_number() over (partition by doc_id, page, is_top order by depth)
