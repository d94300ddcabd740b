-- The notes under a table.
select table_id, list(text order by place) as notes
from nearby_lines
where place > 0 and opens_note(text)
group by table_id
