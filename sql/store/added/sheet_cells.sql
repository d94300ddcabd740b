-- The columns of `sheet_cells` that the shards of an earlier release lack. There they are NULL.
select
    null::boolean as is_bold, null::boolean as is_hidden, null::integer as fill,
    null::utinyint as indent, null::utinyint as outline_level, null::varchar as stored_text,
    null::boolean as is_underlined, null::boolean as is_struck
where false
