-- Forget the documents whose shard someone deleted, so that they are converted again.
delete from ledger.documents
where shard in (select unnest($shards))
