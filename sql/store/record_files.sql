-- One row is a file that a document's records should have, under the store's folder.
with stored as (
    from read_parquet($files, union_by_name = true, hive_partitioning = false, filename = 'origin')
    union all by name
    select null::varchar as file
    where false
)

select distinct doc_id, coalesce(file, 'output/' || output || '/records.json')
from stored
join ledger.documents as known using (doc_id)
where known.shard = parse_filename(parse_dirpath(origin))
