-- The columns of `pages` that the shards of an earlier release lack. There they are NULL.
select null::float as gutter, null::float as skew, null::integer as n_skipped
where false
