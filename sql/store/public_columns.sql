-- One row is a relation of the catalog, with its kind and its columns.
select
    table_name,
    if(table_oid in (select table_oid from duckdb_tables()), 'table', 'view'),
    list(column_name order by column_index)
from duckdb_columns()
where database_name = current_database() and schema_name = 'main' and not internal
group by table_name, table_oid
order by table_name
