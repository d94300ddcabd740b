-- One row is a shard that has a row of a document in `erased`, in use or not.
select distinct parse_filename(parse_dirpath(shard_file))
from read_parquet($files, union_by_name = true, hive_partitioning = false, filename = 'shard_file')
where doc_id in (select doc_id from erased)
