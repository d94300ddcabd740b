-- One row is a document's new entry in the ledger, after one shard's attempt at it.
create or replace temporary table revised as
with tried as (
    select *, status in ('ok', 'partial') as has_rows
    from read_parquet($files, hive_partitioning = false)
),

-- Its time changed and its content did not.
touched as (
    select known.* replace (tried.size as size, tried.mtime_ns as mtime_ns)
    from tried
    join ledger.documents as known using (doc_id)
    where tried.status = 'unchanged'
),

-- A failure leaves the rows and outputs of the last good version in place.
redone as (
    select
        tried.* exclude (has_rows, n_pages, n_tables),
        case
            -- An output that is blocked is tried on every run, but not a page that breaks a limit.
            when has_rows and coalesce(tried.cause, '') not in ('time', 'memory') then 0
            when (known.size, known.mtime_ns, known.recipe)
                = (tried.size, tried.mtime_ns, tried.recipe) then known.tries + 1
            else 1
        end as tries,
        if(has_rows, $shard, known.shard) as shard,
        if(has_rows, tried.n_pages, known.n_pages) as n_pages,
        if(has_rows, tried.n_tables, known.n_tables) as n_tables,
        case when not has_rows then if(known.status = 'failed', known.stale_sha256, known.sha256) end
            as stale_sha256,
        false as is_missing,
        $run as run
    from tried
    left join ledger.documents as known using (doc_id)
    where tried.status <> 'unchanged'
)

from touched
union all by name
from redone
