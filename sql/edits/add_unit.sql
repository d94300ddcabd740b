-- Enter the unit that a person stated for a table. An empty one says that it has none.
insert into units by name
select doc_id, table_id, $1 as unit from headers where table_id = $2 and $1 <> ''
