-- Which files failed or need OCR?
select
    path, documents.status, error,
    list(page order by page) filter (page is not null) as ocr_pages
from documents
left join (from pages where status = 'needs_ocr') using (doc_id)
where documents.status in ('failed', 'partial')
group by doc_id, path, documents.status, error
order by path
