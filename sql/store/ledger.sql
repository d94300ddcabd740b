-- The job's own bookkeeping, which travels in the catalog so that one rename publishes everything.
create schema if not exists ledger;

-- One row is a source file, as it was when last tried.
create table if not exists ledger.documents (
    doc_id varchar,
    root varchar,
    path varchar,
    output varchar,  -- its folder under output/, chosen once
    size bigint,
    mtime_ns bigint,
    sha256 varchar,
    recipe struct("rows" varchar, files varchar, allowance varchar),
    status varchar,  -- ok, partial or failed
    error varchar,
    cause varchar,  -- of the failure, or of a failed page
    tries integer,  -- in a row that failed, wholly or at a limit, with this file and recipe
    shard varchar,  -- holds its rows; after a failure, those of the last good version
    n_pages integer,
    n_tables integer,
    edited varchar[],  -- outputs that were kept in place of their new versions
    unapplied varchar[],  -- a line for each correction that had no effect
    is_missing boolean,
    run integer
);
-- The stamp of the later stages that made its tables. Format 1 lacks it.
alter table ledger.documents add column if not exists stages varchar;

-- After a failure, the hash of the version that its rows came from.
alter table ledger.documents add column if not exists stale_sha256 varchar;

-- One row is a name that corrections gave a document before it moved.
create table if not exists ledger.former_names (doc_id varchar, name varchar);

-- One row is a folder under parquet/.
create table if not exists ledger.shards (
    shard varchar,
    n_documents integer,
    n_bytes bigint,
    retired boolean
);

-- One row is a run that reached its end.
create table if not exists runs (
    run integer,
    started timestamp,  -- UTC
    sources varchar[],
    documents bigint,
    failed bigint,
    partial bigint,
    pages bigint,
    tables bigint,
    unchanged bigint,
    missing bigint,
    pruned bigint,
    skipped bigint,
    seconds double,
    stage_seconds map(varchar, double)
);
