-- A document that has rows, with the hash that they come from and the names that corrections may
-- give it. The first name is the one for new entries.
select
    root,
    path,
    coalesce(stale_sha256, sha256),
    [
        if((select count(*) from ledger.documents as other where other.path = own.path) = 1,
            path, rtrim(root, '/') || '/' || path),
        path,
        rtrim(root, '/') || '/' || path
    ] || (select coalesce(list(name), []) from ledger.former_names where doc_id = $doc_id)
from (from ledger.documents union all by name select null::varchar as stale_sha256 where false) as own
where doc_id = $doc_id and shard is not null
