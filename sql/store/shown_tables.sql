-- The table with a given id, and its source's path.
select tables.*, documents.path
from tables
join documents using (doc_id)
where table_id = ?
