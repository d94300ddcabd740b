-- One row is a pair of shards, with the documents whose rows went from the one to the other.
-- The old shard is NULL for documents that had always failed.
select earlier.shard as old_shard, known.shard as new_shard, list(doc_id) as doc_ids
from earlier
join ledger.documents as known using (doc_id)
where known.shard is not null and earlier.shard is distinct from known.shard
group by old_shard, new_shard
order by new_shard, old_shard
