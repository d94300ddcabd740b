-- The columns of `tables` that the shards of an earlier release lack. There they are NULL.
select null::varchar[] as doubts
where false
