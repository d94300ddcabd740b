-- The copies wait for the rows of the first.
delete from plan where doc_id in (select doc_id from copies)
