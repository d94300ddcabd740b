-- A line of a field, ending in what joins it to the next.
select if(drops_hyphen, text[:-2], text) || coalesce(separator, '') as text
from field_lines
left join line_joins using (doc_id, cell_id, line)
order by cell_id, line
