-- A line of a field, ending in what joins it to the next.
select
    case
        when lead((band, frame)) over field = (band, frame) and frame = 0 then text || ' '
        when is_sheet and lead(line) over field is not null then text || chr(10)
        else if(drops_hyphen, text[:-2], text) || coalesce(separator, '')
    end as text
from field_lines
left join line_joins using (doc_id, cell_id, line)
window field as (partition by cell_id order by line)
order by cell_id, line
