-- The columns of `cells` that the shards of an earlier release lack. There they are NULL.
select null::boolean as is_hidden, null::varchar as stored_text, null::boolean as is_corrected,
    null::boolean as is_struck, null::integer as indent
where false
