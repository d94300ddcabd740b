-- The columns of `blocks` that the shards of an earlier release lack. There they are NULL.
select null::integer as frozen_rows, null::integer as defined_header_rows
where false
