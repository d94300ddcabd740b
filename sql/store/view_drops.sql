-- One row is a statement that drops one of the catalog's views, which are about to be made anew.
select 'drop view "' || replace(view_name, '"', '""') || '"'
from duckdb_views()
where database_name = current_database() and schema_name = 'main' and not internal
