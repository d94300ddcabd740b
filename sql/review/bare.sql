-- One row is a page on which no table was found: where one may have been missed.
create temporary table bare as
select doc_id, page, reason
from pages
semi join reviewed using (doc_id)
anti join (select doc_id, unnest(pages) as page from tables) using (doc_id, page)
where page >= $from_page
order by page, doc_id
limit $limit
