-- One row is an issue of a shown table, or of a page that is shown without one.
select table_id, doc_id, issues.page, row, col, kind, detail
from issues
join shown using (doc_id, table_id)
where issues.page is null or issues.page in shown_pages
union all
select null, doc_id, page, row, col, kind, detail
from (from issues where table_id is null)
semi join (
    select doc_id, unnest(shown_pages) as page from shown union select doc_id, page from bare
) using (doc_id, page)
order by all
