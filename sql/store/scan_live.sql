-- The rows of the documents that the ledger still places in these shards.
select stored.* exclude (shard_file)
from read_parquet(
    [{files}], union_by_name = true, hive_partitioning = false, filename = 'shard_file'
) as stored
semi join ledger.documents as known
    on known.doc_id = stored.doc_id
    and known.shard = parse_filename(parse_dirpath(stored.shard_file))
