-- Forget the missing documents under these roots, but not under the $spared folders.
-- One row is one of them.
delete from ledger.documents
where doc_id in (
    select doc_id
    from (select doc_id, full_path(root, path) as place from ledger.documents where is_missing)
    semi join unnest($roots::varchar[]) as searched (folder) on lies_in(place, searched.folder)
    anti join unnest($spared::varchar[]) as spared (folder) on lies_in(place, spared.folder)
)
returning doc_id, root, path, output
