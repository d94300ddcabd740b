-- The id of a document that is gone may be given to a new one.
delete from ledger.former_names where doc_id not in (select doc_id from ledger.documents)
