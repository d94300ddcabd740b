-- One row is a copy with stored rows to start from, as a row of `stored_plan`.
create temporary table matched_copies as
select
    shard, 'derive' as redone, copies.doc_id, copies.root, copies.path,
    coalesce(copies.output, named.output) as output, copies.size, copies.mtime_ns, copies.sha256,
    status, error, cause, n_pages, n_tables, []::varchar[] as unapplied, recipe, stored_id
from copies
left join named using (doc_id)
join ledger.documents as original on original.doc_id = stored_id and original.sha256 = copies.sha256
where status <> 'failed' and cause is null and recipe.rows in ($rows, $rows || $scans)
