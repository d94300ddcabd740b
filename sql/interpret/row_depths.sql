-- A row of a sheet's table that may list groups with their members, which lie deeper. The first
-- sign that the table has holds: outline and indent, figures, account codes (60 over 60.01), bold.
with first_cells as not materialized (
    select
        table_id, row, text, coalesce(depth, 0) as depth, is_bold(style) as is_bold,
        regexp_extract(text, '^\d+(\.[\dА-ЯA-Z]+)*') as code,
        if(code = '', null, strlen(code) - strlen(replace(code, '.', ''))) as n_dots
    from named_cells
    where col = 0 and not is_header and sheet_row is not null
),

signs as (
    select
        table_id,
        case
            when min(depth) < max(depth) then 'depth'
            when table_id in (select table_id from summed_depths) then 'sums'
            when min(n_dots) < max(n_dots) then 'code'
            when count_if(is_bold) between 2 and count(*) / 2 then 'bold'
        end as sign
    from first_cells
    anti join total_rows using (table_id, row)
    group by table_id
)

select
    table_id, row, sign,
    if(sign = 'code', code, '') as code,
    case
        when sign = 'depth' then first_cells.depth
        when (table_id, row) in (select (table_id, row) from total_rows) then 0
        when sign = 'sums' then coalesce(summed_depths.depth, 1)
        when sign = 'code' then coalesce(n_dots, 9)
        else (not is_bold)::integer
    end as depth
from first_cells
join (from signs where sign is not null) using (table_id)
left join summed_depths using (table_id, row)
