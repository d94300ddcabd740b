-- One row is a stored row of some documents, under the id that each is to have.
select stored.* exclude (file_row_number) replace (wanted.doc_id as doc_id)
from read_parquet($files, hive_partitioning = false, file_row_number = true) as stored
join (select unnest($doc_ids) as doc_id, unnest($stored_ids) as stored_id) as wanted
    on stored.doc_id = wanted.stored_id
order by wanted.doc_id, file_row_number
