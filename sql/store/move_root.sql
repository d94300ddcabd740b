-- The documents that did not turn up where their root has moved to are missing from there.
update ledger.documents
set root = $root
where root = $former and doc_id not in (select doc_id from identified)
