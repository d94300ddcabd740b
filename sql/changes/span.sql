-- One row: the runs after a given one, or else the last run alone.
with last as (
    select
        coalesce(max(run), 0) as last_run,
        coalesce($since::integer, greatest(last_run - 1, 0)) as since,
        max(started) - to_days($days) as kept_from
    from runs
)

select
    since,
    last_run,
    (from ledger.unrecorded) as last_unrecorded,
    (select coalesce(sum(pruned), 0) from runs where run > since) as n_pruned,
    (select count(*) from runs where run > since and started < kept_from) as n_expired
from last
