-- One row is a file to read. In this order, a run's shards hold separate ranges of ids.
select
    doc_id,
    root,
    path,
    coalesce(plan.output, named.output) as output,
    size,
    mtime_ns,
    location,
    known_sha256,
    corrections_stamp
from plan
left join named using (doc_id)
order by doc_id
