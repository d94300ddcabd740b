-- A relation that the shards of an earlier release lack.
select
    null::varchar as doc_id, null::varchar as table_id, null::varchar as caption,
    null::varchar as sections, null::varchar as headings, null::varchar as labels,
    null::varchar as others, null::varchar as figures
where false
