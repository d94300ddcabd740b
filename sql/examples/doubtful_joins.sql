-- Which decisions at page breaks were the least certain, and why?
select path, from_page, to_page, joined, score, reasons
from page_links
join documents using (doc_id)
order by abs(score - 0.5), path, from_page
limit 20
