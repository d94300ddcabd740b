-- One row is a document of the shards to merge, as an attempt that starts from its stored rows.
select
    doc_id, root, path, output, size, mtime_ns, status, sha256, error, cause, stages,
    'merge' as redone, n_pages, n_tables, edited, unapplied, recipe
from ledger.documents
where shard in (select unnest($shards))
order by doc_id
