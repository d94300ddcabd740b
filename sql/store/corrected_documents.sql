-- One row is a stored document that the corrections name, as it is called now or was before.
select doc_id, root, path
from ledger.documents
where path in (from ledger.corrected)
    or full_path(root, path) in (from ledger.corrected)
    or doc_id in (select doc_id from ledger.former_names)
