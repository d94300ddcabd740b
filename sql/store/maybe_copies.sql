-- One row is a file to read that has the size of another, or of a stored document.
with documents as (
    select doc_id, size from plan
    union
    select doc_id, size from ledger.documents where shard is not null
)

select location
from plan
semi join (select size from documents group by size having count(*) > 1) using (size)
anti join hashed using (location)
where size <= $max_bytes
limit $at_most
