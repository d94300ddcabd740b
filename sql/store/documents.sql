-- One row is a document whose rows come from the same bytes as those of another, the first.
create or replace table ledger.duplicates as
with sourced as (
    select *, case when status = 'failed' then stale_sha256 else sha256 end as content
    from (from ledger.documents union all by name select null::varchar as stale_sha256 where false)
    where shard is not null
)

select doc_id, first_value(doc_id) over copies as duplicate_of
from sourced
where content in (select content from sourced group by content having count(*) > 1)
window copies as (
    partition by content
    order by is_missing, status = 'failed', status = 'partial', root, path, doc_id
)
qualify duplicate_of <> doc_id;

-- One row is a source file.
create view documents as
select
    doc_id,
    root,
    path,
    sha256,
    size,
    case when is_missing then 'missing' else status end as status,
    error,
    n_pages,
    n_tables,
    -- Its rows and outputs are those of an earlier version, as the present one failed.
    known.status = 'failed' and shard is not null as stale,
    output,
    duplicate_of
from ledger.documents as known
left join ledger.duplicates using (doc_id)
