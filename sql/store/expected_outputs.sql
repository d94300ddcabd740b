-- One row is a document whose outputs should all be there.
select doc_id, output, n_tables
from ledger.documents
where shard is not null and not contains(coalesce(error, ''), $unwritten)
