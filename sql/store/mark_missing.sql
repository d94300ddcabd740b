-- A document goes missing only from a root that this run searched, where it could see.
update ledger.documents
set is_missing = not is_missing
where case
    when doc_id in (select doc_id from found) then is_missing
    else not is_missing
        and list_contains($roots::varchar[], root)
        and not exists (
            select 1
            from unnest($unreadable::varchar[]) as unreadable (prefix)
            where starts_with(root || '/' || path || '/', prefix)
        )
end
