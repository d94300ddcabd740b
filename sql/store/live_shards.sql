-- One row is a shard that is not retired, with the share of it that is in use.
select
    shard,
    n_documents,
    count(doc_id) as n_live,
    n_bytes * n_live / greatest(n_documents, 1) as live_bytes
from ledger.shards
left join ledger.documents using (shard)
where not retired
group by shard, n_documents, n_bytes
order by shard
