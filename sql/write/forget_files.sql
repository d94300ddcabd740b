-- The chosen documents no longer have whole sets of those files that are about to change.
update ledger.documents
set recipe = struct_update(recipe, files := array_to_string(
    [
        kind for kind in string_split(recipe.files, ' ')
        if list_contains($kinds, kind) or not list_contains($formats, split_part(kind, ':', 1))
    ],
    ' '
))
where doc_id in (select doc_id from chosen)
