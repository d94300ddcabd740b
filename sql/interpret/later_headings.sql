-- A column under the heading rows that begin at `heading_row`, with its headings from there on. It
-- keeps those of the header, but for the parts of a period that the new ones name.
with columns as (from column_roles where inner_row = 0),

levels as (
    select
        table_id, first_row as heading_row, own.col, row, one_line(text) as heading,
        cells.col_span > 1 or cells.col < own.col as is_shared
    from cells
    join heading_rows using (table_id, row)
    join (select table_id, col, role, column_path from columns) as printed using (table_id, col)
    join (select table_id, col from columns where role = 'figure') as own using (table_id)
    where text <> '' and (
        own.col between cells.col and cells.col + cells.col_span - 1
        or printed.role <> 'figure' and text not in printed.column_path
    )
),

gathered as (
    select
        table_id, heading_row, col,
        coalesce(list(heading order by row, heading) filter (is_shared), []) as outer_levels,
        coalesce(list(heading order by row) filter (not is_shared), []) as own_levels,
        flatten(list(period_parts(plain_wording(heading)))) as parts
    from levels
    group by table_id, heading_row, col
)

select
    table_id, heading_row, col,
    outer_levels || [
        level for level in column_path
        if level not in outer_levels || own_levels
        and not list_has_any(period_parts(plain_wording(level)), parts)
    ] || own_levels as column_path
from gathered
join columns using (table_id, col)
