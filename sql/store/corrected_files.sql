-- One row is a found file that the corrections name, as it is called now or was before.
with files as (
    select doc_id, coalesce(known.root, seen.root) as root, coalesce(known.path, seen.path) as path
    from seen
    join identified using (location)
    left join ledger.documents as known using (doc_id)
)

from files
where path in (from ledger.corrected)
    or full_path(root, path) in (from ledger.corrected)
    or doc_id in (select doc_id from ledger.former_names)
