-- A picture that belongs to a record.
create view records.images as
select record_id, page, file from main.record_images
