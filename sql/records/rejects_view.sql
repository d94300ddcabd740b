-- A printed value that its record could not take, or a required one that is missing.
create view records.rejects as
select record_id, doc_id, template, page, field, raw_text, reason from main.record_rejects
