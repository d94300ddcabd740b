-- One row is a document that stays, and has the same bytes as one that is to be erased.
select root, path
from ledger.documents
where doc_id not in (select unnest($doc_ids))
    and sha256 in (select sha256 from ledger.documents where doc_id in (select unnest($doc_ids)))
order by root, path
