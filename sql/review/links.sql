-- One row is a join, made or refused, at a shown page of a shown table.
select table_id, from_page, to_page, joined, score, reasons
from page_links
join shown using (doc_id)
where table_id in (from_table_id, to_table_id)
    and list_has_any(shown_pages, [from_page, to_page])
order by rank, from_page
