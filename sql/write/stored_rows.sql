-- One row is a stored row of some documents. The range lets the scan skip the other row groups.
select columns(lambda name: list_contains($columns, name))
from read_parquet($files, hive_partitioning = false)
where doc_id between $first and $last and list_contains($doc_ids, doc_id)
