-- One row is a found file with its document. At first, these are the files that have not moved.
create temporary table identified as
select
    location,
    -- A ledger that was rebuilt from the shards can have two documents at one path.
    arg_max(doc_id, ((seen.size, seen.mtime_ns) = (known.size, known.mtime_ns))::integer) as doc_id,
    false as has_moved
from seen
join ledger.documents as known using (root, path)
group by location;

create temporary view unidentified as from seen anti join identified using (location);
