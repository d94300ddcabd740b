-- One row is a document under review. `name` is what a correction calls it.
create or replace temporary table reviewed as
with named as (
    select
        *,
        rtrim(root, '/') || '/' || path as location,
        if(count(*) over (partition by path) = 1, path, location) as name
    from documents
),

unread as (
    select doc_id, count(*) as n_unread, arg_min(reason, page) as reason
    from pages
    where status in ('needs_ocr', 'failed')
    group by doc_id
)

select
    doc_id,
    name,
    location,
    -- A stale document's hash is that of a later file than the one that gave its rows.
    if(stale, null, sha256) as sha256,
    case
        when status = 'failed' then 'failed'
        when n_unread = n_pages then 'unread'
        when status = 'partial' then 'partial'
    end as trouble,
    concat_ws(
        ': ', n_unread || ' of ' || n_pages || ' pages not read', coalesce(error, reason)
    ) as detail,
    coalesce(n_tables, 0) as n_tables
from named
left join unread using (doc_id)
where $names::varchar[] is null or list_has_any($names, [doc_id, path, location])
