-- A relation that the shards of an earlier release lack.
select
    null::varchar as doc_id, null::varchar as table_id, null::integer as row,
    null::integer as first_col, null::integer as last_col, null::varchar as row_label,
    null::varchar[] as row_path, null::date as date, null::integer as year, null::integer as run
where false
