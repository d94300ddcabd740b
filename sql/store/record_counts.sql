-- One row is a template, with the rows of one of its relations in the documents of this run.
select template, count(*)
from read_parquet($files, union_by_name = true, hive_partitioning = false, filename = 'shard_file')
    as stored
semi join ledger.documents as known
    on known.doc_id = stored.doc_id and known.shard = parse_filename(parse_dirpath(stored.shard_file))
    and known.run = $run and known.status <> 'failed'
group by template
