-- One row is a shard with the rows of a document that this run converted.
select distinct shard
from ledger.documents
where run = $run and status <> 'failed' and shard is not null
