-- One row is a claimed output folder that no document has, with the folder that its document has,
-- if any. A kill may have cut the last claim short.
select claims.output, known.output
from read_json(
    $files,
    format = 'newline_delimited',
    columns = {doc_id: 'varchar', output: 'varchar'},
    ignore_errors = true,
    hive_partitioning = false
) as claims
left join ledger.documents as known using (doc_id)
anti join ledger.documents as holder on holder.output = claims.output
where claims.output is not null
order by all
