-- One row is a document that a name stands for, in one of two ways: as the store names it, by its
-- id or path, or as the file system does. A folder stands for all that is under it.
with compared as (
    select
        doc_id,
        root,
        path,
        output,
        doc_id = $name or starts_with(path || '/', $name || '/') as by_name,
        exists (
            select 1
            from unnest($locations::varchar[]) as given (location)
            where starts_with(rtrim(root, '/') || '/' || path || '/', location || '/')
        ) as by_location
    from ledger.documents
)

select doc_id, root, path, output, by_name, by_location
from compared
where by_name or by_location
order by root, path
