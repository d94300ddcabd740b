-- Mark the documents of lost shards as failed, so that they are converted again.
update ledger.documents
set
    status = 'failed', cause = 'lost', error = 'its rows were lost with the shard ' || shard,
    recipe = struct_update(recipe, "rows" := ''), shard = null, n_pages = null, n_tables = null,
    run = $run
where shard in (select unnest($shards))
