-- One row is a file to read in this run.
create temporary table plan as
with stamped as (
    -- A text file's own stamp, like a corrected document's, follows that of the run.
    select * replace (
        corrections_stamp
            || case when ('.' || extension(path)) in $text_types then $text_stamp else '' end
            as corrections_stamp
    )
    from found
),

compared as (
    select
        found.*,
        known.output,
        known.sha256,
        (found.size, found.mtime_ns) is distinct from (known.size, known.mtime_ns) as was_touched,
        coalesce(
            known.recipe.rows not in (
                $rows || corrections_stamp, $rows || corrections_stamp || $scans
            )
            -- The files of records are made only from the source.
            or ($force and regexp_matches(known.edited::varchar, 'records\.json|images/')),
            false
        ) as is_outdated,
        coalesce(
            ($retry_failed and known.cause is not null)
            -- What an interrupted run has just tried counts as tried by this one.
            or known.cause in ('io', 'time', 'memory')
                and known.tries < $max_tries and known.run < $run
            or known.cause in ('time', 'memory', 'password')
                and known.recipe.allowance <> $allowance,
            false
        ) as deserves_retry
    from stamped as found
    left join ledger.documents as known using (doc_id)
)

select
    doc_id,
    root,
    path,
    output,
    size,
    mtime_ns,
    location,
    case when not (is_outdated or deserves_retry) then sha256 end as known_sha256,
    wanted_output,
    corrections_stamp
from compared
where was_touched or is_outdated or deserves_retry
