-- Note where hidden cells may lie in any file, so that a run without the option takes them out.
update ledger.documents
set recipe = struct_update(recipe, files := concat_ws(' ', nullif(recipe.files, ''), $mark))
where doc_id in (select doc_id from chosen)
    and ($is_included or contains(recipe.files, $mark))
    and not list_contains(string_split(coalesce(recipe.files, ''), ' '), $mark)
