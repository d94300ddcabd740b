-- Retire the shards that no document refers to.
update ledger.shards
set retired = true
where shard not in (select shard from ledger.documents where shard is not null)
