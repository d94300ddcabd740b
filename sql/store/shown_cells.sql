-- A cell of the table with a given id.
from cells
where table_id = ?
order by row, col
