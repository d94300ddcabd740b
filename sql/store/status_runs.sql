-- One row is a run, with its times rounded for reading.
select * replace (
    strftime(started, '%Y-%m-%dT%H:%M:%SZ') as started,
    round(seconds, 2) as seconds,
    map(
        map_keys(stage_seconds), [round(spent, 2) for spent in map_values(stage_seconds)]
    ) as stage_seconds
)
from runs
order by run
