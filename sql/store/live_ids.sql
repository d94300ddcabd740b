-- One row is a shard, with the documents whose rows it holds.
select shard, list(doc_id) as doc_ids
from ledger.documents
where shard in (select unnest($shards))
group by shard
order by shard
