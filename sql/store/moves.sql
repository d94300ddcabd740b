-- One row is a document that has moved.
create temporary table moves as
select
    doc_id,
    known.root as former_root,
    known.path as former_path,
    seen.root,
    seen.path,
    seen.mtime_ns,
    known.sha256 = hashed.sha256 as is_unchanged,
    output,
    wanted_output
from identified
join seen using (location)
join ledger.documents as known using (doc_id)
left join hashed using (location)
where has_moved
