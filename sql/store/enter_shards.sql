-- One row is a new shard, with the number of documents that have rows in it.
insert into ledger.shards
with new_shards as (
    select unnest($shards) as shard, unnest($sizes) as n_bytes
)
select shard, count(*) filter (has_rows), n_bytes, false
from new_shards
left join attempts using (shard)
group by shard, n_bytes
