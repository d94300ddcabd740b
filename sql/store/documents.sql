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
    output
from ledger.documents as known
