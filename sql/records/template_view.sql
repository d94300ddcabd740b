-- A record of one template.
create view records.{view} as
select record_id, doc_id, page, {values}
from main.record_rows
where template = {template}
