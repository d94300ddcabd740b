-- A relation that the shards of an earlier release lack.
select null::varchar as doc_id, null::integer as page, null::integer as level, null::varchar as title
where false
