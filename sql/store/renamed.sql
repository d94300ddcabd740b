-- One row is a former name of a document, and its full path now.
select name, full_path(root, path)
from ledger.former_names
join ledger.documents using (doc_id)
