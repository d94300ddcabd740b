-- The staged rows, parted into those that are loaded, rejected and skipped.
create table output.{table} as
select {columns}, {sources}
from staged
where skipped is null and fault is null
order by source_path, number, source_table, source_row, unpivoted;

create table output.rejects as
select {sources}, fault as reason, printed
from staged
where skipped is null and fault is not null
order by source_path, number, source_table, source_row;

create table output.skipped as
select {sources}, skipped as reason
from staged
where skipped is not null
order by source_path, number, source_table, source_row;

create table output.unmatched (source_path varchar, source_table varchar, reason varchar);
