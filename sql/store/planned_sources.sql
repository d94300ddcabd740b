-- One row is a file to read. In this order, a run's shards hold separate ranges of ids.
select doc_id, root, path, output, size, mtime_ns, location, known_sha256
from plan
order by doc_id
