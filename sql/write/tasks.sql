-- One row is a chosen document, in the order in which the shards hold them.
select doc_id, root, path, output, shard, edited, numbers, n_places
from chosen
order by shard, doc_id
