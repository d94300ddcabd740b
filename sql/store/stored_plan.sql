-- One row is a document to redo from its stored rows, whether or not its source is there.
create temporary table stored_plan as
with compared as (
    select
        *,
        case
            -- The stages can read only what this version of the extractor stores.
            when stages <> $stages || coalesce(edits_stamp, '')
                and split_part(stages, ':', 1) = split_part($stages, ':', 1)
                then 'derive'
            when not list_has_all(
                    string_split(coalesce(recipe.files, ''), ' '),
                    string_split($files::varchar, ' ')
                )
                or contains(recipe.files, $withdrawn::varchar)
                or ($force and len(edited) > 0)
                or doc_id in (select unnest($incomplete::varchar[]))
                then 'write'
        end as redone
    from ledger.documents
    left join (
        select unnest($doc_ids::varchar[]) as doc_id, unnest($stamps::varchar[]) as edits_stamp
    ) using (doc_id)
    where shard is not null and not (run = $run and contains(coalesce(error, ''), $unwritten))
)

select
    shard, redone, doc_id, root, path, output, size, mtime_ns, sha256, status, error, cause,
    n_pages, n_tables, unapplied, recipe, stale_sha256, doc_id as stored_id
from compared
where redone is not null
