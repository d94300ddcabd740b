-- Give new files the ids proposed for them, where these are free.
insert into identified
select min(location), doc_id, false
from proposed
anti join ledger.documents using (doc_id)
anti join identified using (doc_id)
group by doc_id
