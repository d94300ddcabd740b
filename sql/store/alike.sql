-- One row is a document, stored or due, with the bytes and the extension of another.
create temporary table alike as
with due as (
    select doc_id, root, path, sha256, true as is_due
    from plan
    join hashed using (location)
    where corrections_stamp = '' and sha256 is not null and sha256 is distinct from known_sha256
),

stored as (
    select doc_id, root, path, sha256, false
    from ledger.documents
    semi join due using (sha256)
    anti join due using (doc_id)
    where shard is not null and status <> 'failed' and recipe.rows in ($rows, $rows || $scans)
)

select *, sha256 || extension(path) as content
from (from due union all from stored)
qualify count(*) over (partition by content) > 1
