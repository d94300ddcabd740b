-- Note which outputs were kept in place of their new versions.
update ledger.documents
set edited = found.edited
from (select unnest($doc_ids::varchar[]) as doc_id, unnest($edited::varchar[][]) as edited) as found
where documents.doc_id = found.doc_id
