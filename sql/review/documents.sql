-- One row is a document under review. `name` is what a correction calls it.
create temporary table reviewed as
with named as (
    select
        *,
        rtrim(root, '/') || '/' || path as location,
        if(count(*) over (partition by path) = 1, path, location) as name
    from documents
)

-- A stale document's hash is that of a later file than the one that gave its rows.
select doc_id, name, location, if(stale, null, sha256) as sha256, n_pages, error
from named
where $names::varchar[] is null or list_has_any($names, [doc_id, path, location])
