-- One row is a new shard, with the number of documents that have rows in it.
insert into ledger.shards
select $shard, count(*), $n_bytes, false
from ledger.documents
where shard = $shard
