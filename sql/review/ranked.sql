-- One row is a table under review, the least confident first, with the pages that would be shown.
create temporary table ranked as
select
    doc_id,
    table_id,
    row_number() over (order by is_checked is true, confidence, name, number) as rank,
    coalesce([page for page in pages if page >= $from_page][:$max_pages], []) as shown_pages
from tables
join reviewed using (doc_id)
where coalesce(pages[-1], 1) >= $from_page  -- a sheet's table has no pages
    and number = coalesce($number, number)
