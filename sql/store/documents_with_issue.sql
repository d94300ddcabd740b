-- One row: how many of the documents that this run converted have an issue of a kind.
select count(distinct issue.doc_id)
from read_parquet($files, union_by_name = true, hive_partitioning = false, filename = 'shard_file')
    as issue
semi join ledger.documents as known
    on known.doc_id = issue.doc_id and known.shard = parse_filename(parse_dirpath(issue.shard_file))
    and known.run = $run and known.status <> 'failed'
where kind = $kind
