-- A part whose first row is the rest of the row that ended the page before.
select doc_id, fragment_id from row_breaks where is_cut
