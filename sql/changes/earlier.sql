-- One row is a document, as the last catalog had it.
create temporary table earlier as
select doc_id, root, path, sha256, status, shard, is_missing
from ledger.documents
