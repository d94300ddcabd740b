-- The number of the table that starts on a page and holds a point there; of nested ones, the inner.
with extents as (
    select
        number,
        min(page) as first_page,
        min(bbox[1]) filter (page = $page) as x0,
        min(bbox[2]) filter (page = $page) as y0,
        max(bbox[3]) filter (page = $page) as x1,
        max(bbox[4]) filter (page = $page) as y1
    from (select table_id, number from query_table($tables) where doc_id = $doc_id)
    join (select table_id, page, bbox from query_table($cells) where doc_id = $doc_id)
        using (table_id)
    group by number
)

select number
from extents
where first_page = $page and $x between x0 and x1 and $y between y0 and y1
order by (x1 - x0) * (y1 - y0), number
limit 1
