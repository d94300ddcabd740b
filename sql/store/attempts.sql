-- One row is a document that these shards tried. A cluster may have run its task twice.
create or replace temporary table attempts as
select
    * exclude (filename),
    parse_filename(parse_dirpath(filename)) as shard,
    status in ('ok', 'partial') as has_rows
from read_parquet($files, hive_partitioning = false, filename = true)
