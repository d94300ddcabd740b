-- One row is a difference between two versions of a document's tables.
insert into changes by name
select $run as run_id, known.path, differences.*
from differences
join ledger.documents as known using (doc_id)
