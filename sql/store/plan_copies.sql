-- Add the copies to the documents that start from stored rows.
delete from stored_plan where doc_id in (select doc_id from matched_copies);
insert into stored_plan by name from matched_copies;
