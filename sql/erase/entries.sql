-- Delete all that the catalog says of the documents in `erased`.
create temporary table erased_names as
select unnest([path, rtrim(root, '/') || '/' || path]) as name from erased
union
select name from ledger.former_names semi join erased using (doc_id)
union
select old_text from changes semi join erased using (doc_id) where kind = 'document_moved';

delete from ledger.documents where doc_id in (select doc_id from erased);
delete from ledger.former_names where doc_id in (select doc_id from erased);
delete from changes where doc_id in (select doc_id from erased);
delete from ledger.corrected where name in (from erased_names);

-- A file can be a run's source by itself.
update runs
set sources = [source for source in sources if not list_contains(names, source)]
from (select list(name) as names from erased_names)
where list_has_any(sources, names);
