-- Plan to parse the copies whose first has failed, was corrected or is out of date.
create or replace temporary table plan as
select * exclude (sha256, stored_id)
from copies
anti join matched_copies using (doc_id)
