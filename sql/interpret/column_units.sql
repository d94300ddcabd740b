-- A column whose headings say something of its units. The header has the `heading_row` 0.
select
    table_id, heading_row, col,
    arg_max(scale, step) as scale,
    arg_max(share_scale, step) as share_scale,
    arg_max(currency, step) as currency,
    arg_max(unit, step) as unit,
    arg_max(measure, step) as measure
from (
    select
        table_id, heading_row, col, unnest(path) as text, generate_subscripts(path, 1) as step
    from (
        select table_id, inner_row as heading_row, col, column_path || [unit_heading] as path
        from column_roles
        union all
        select table_id, heading_row, col, column_path from later_headings
    )
    union all
    select table_id, inner_row, col, note, len(column_path) + 2
    from column_roles
    join (select table_id, unnest(notes) as note from table_notes) using (table_id)
    where is_scale_note(note) and contains(array_to_string(column_path, ''), raised_mark(note))
)
join stated_units using (text)
group by table_id, heading_row, col
