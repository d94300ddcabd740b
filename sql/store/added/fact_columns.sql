-- A relation that the shards of an earlier release lack.
select
    null::varchar as doc_id, null::varchar as table_id, null::integer as run, null::integer as col,
    null::varchar[] as column_path, null::decimal(18, 4) as scale, null::varchar as unit,
    null::integer as year, null::date as period_end, null::integer as period_months
where false
