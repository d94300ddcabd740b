-- The columns of `tables` that the shards of an earlier release lack. There they are NULL.
select
    null::varchar[] as doubts, null::varchar[] as section_path, null::varchar as lead_in,
    null::varchar[] as notes, null::boolean as is_checked
where false
