-- One row is a source file that this run found, under its document's id, root and path.
create temporary table found as
select
    doc_id,
    coalesce(known.root, seen.root) as root,
    coalesce(known.path, seen.path) as path,
    location,
    seen.size,
    seen.mtime_ns,
    wanted_output,
    coalesce(stamp, '') as corrections_stamp
from seen
join identified using (location)
left join ledger.documents as known using (doc_id)
left join (select unnest($doc_ids::varchar[]) as doc_id, unnest($stamps::varchar[]) as stamp)
    using (doc_id)
