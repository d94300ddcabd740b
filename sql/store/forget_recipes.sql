-- Have these documents parsed again, when their sources are next found.
update ledger.documents
set recipe = struct_update(recipe, "rows" := '')
where doc_id in (select unnest($doc_ids::varchar[]))
