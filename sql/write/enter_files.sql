-- The documents that had every table written now have these kinds of file too.
update ledger.documents
set recipe = struct_update(recipe, files := array_to_string(
    list_sort(list_distinct(list_concat(string_split(nullif(recipe.files, ''), ' '), $kinds))), ' '
))
where doc_id in (select doc_id from chosen where is_whole)
    and doc_id not in (select unnest($blocked::varchar[]))
