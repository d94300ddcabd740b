-- One row is a document's new entry in the ledger, after one shard's attempt at it.
create or replace temporary table revised as
with attempts as (
    from read_parquet($files, hive_partitioning = false)
    union all by name
    select null::varchar as stages, null::varchar as redone  -- which format 1 lacks
    where false
),

tried as (
    select * exclude (redone), status in ('ok', 'partial') as has_rows
    from attempts
    where redone is null
),

-- Its stored rows went through some stages again. That changes nothing about its source.
restaged as (
    select
        attempts.* exclude (redone, stages),
        if(redone = 'write', known.shard, $shard) as shard,
        if(redone = 'write', known.stages, attempts.stages) as stages,
        known.stale_sha256,
        coalesce(known.tries, 0) as tries,
        coalesce(known.is_missing, false) as is_missing,
        if(attempts.status = 'failed', known.run, $run) as run
    from attempts
    left join ledger.documents as known using (doc_id)
    where redone = 'derive' or redone = 'write' and known.shard is not null
        -- Only a ledger that is made anew needs these. Any other has the shards that were merged.
        or redone = 'merge' and $run = 1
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
        tried.* exclude (has_rows, n_pages, n_tables, recipe, stages),
        struct_update(tried.recipe, files := if(has_rows, tried.recipe.files, known.recipe.files))
            as recipe,
        if(has_rows, tried.stages, known.stages) as stages,
        case
            -- An output that is blocked is tried on every run, but not a page that breaks a limit.
            when has_rows and coalesce(tried.cause, '') not in ('time', 'memory') then 0
            when (known.size, known.mtime_ns, known.recipe.rows, known.recipe.allowance)
                = (tried.size, tried.mtime_ns, tried.recipe.rows, tried.recipe.allowance)
                then known.tries + 1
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
from restaged
union all by name
from redone
