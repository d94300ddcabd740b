-- Not an update: DuckDB holds updates in memory, and cannot spill them.
delete from ledger.documents where doc_id in (select doc_id from revised);
insert into ledger.documents by name from revised;
