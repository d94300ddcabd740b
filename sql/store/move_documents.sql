-- Point documents at the shard that their own was merged into.
update ledger.documents
set shard = $merged
where shard in (select unnest($shards))
