-- The columns of `extra_lines` that the shards of an earlier release lack. There they are NULL.
select
    null::varchar as doc_id, null::integer as page, null::varchar as text,
    null::float as x0, null::float as y0, null::float as x1, null::float as y1,
    null::float as widest_gap, null::integer as angle,
    null::boolean as has_figure, null::boolean as is_row,
    null::boolean as is_bold, null::boolean as is_italic
where false
