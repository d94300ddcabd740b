-- A document goes missing only from a folder that this run searched, where it could see.
update ledger.documents
set is_missing = not is_missing
where doc_id in (
    select doc_id from ledger.documents semi join found using (doc_id) where is_missing
    union all
    select doc_id
    from (
        select doc_id, full_path(root, path) as place
        from ledger.documents
        anti join found using (doc_id)
        where not is_missing
    )
    semi join unnest($roots::varchar[]) as searched (folder) on lies_in(place, searched.folder)
    anti join unnest($unreadable::varchar[]) as unseen (folder) on lies_in(place, unseen.folder)
)
