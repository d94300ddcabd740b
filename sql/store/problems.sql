-- One row is something that a person should look at, from this run onward; failures first.
with recent as (
    select root, path, output, status, error, shard, edited, unapplied, is_missing, run
    from ledger.documents
    -- Stale rows are a problem for as long as queries return them.
    where run >= $since_run or status = 'failed' and shard is not null
),

problems as (
    select
        status as kind,
        root,
        path,
        error || if(status = 'failed' and shard is not null, ' (its earlier results are kept)', '')
            as detail
    from recent
    -- A missing document is named only by a run that redid it, and so counts it.
    where status <> 'ok' and (not is_missing or run = $since_run)

    union all

    select 'edited', root, path, 'kept the edited output/' || output || '/' || unnest(edited)
        || '; --force replaces it'
    from recent

    union all

    select 'correction', root, path, unnest(unapplied)
    from recent
    where not is_missing

    union all

    select 'correction', '', name, 'the store has no such document; see `path` in `documents`'
    from ledger.corrected
    anti join (from ledger.former_names semi join ledger.documents using (doc_id)) using (name)
    anti join ledger.documents as by_path on name = by_path.path
    anti join ledger.documents as in_full on name = rtrim(in_full.root, '/') || '/' || in_full.path
)

select kind, root, path, detail
from problems
order by kind <> 'failed', kind, root, path, detail
limit $at_most
