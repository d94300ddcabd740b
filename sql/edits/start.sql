-- A table's first page, and a point just inside its first cell, where no nested table can lie.
select page, round(bbox[1]::double + 0.5, 1), round(bbox[2]::double + 0.5, 1)
from query_table($cells)
where table_id = $table_id and bbox is not null
order by page, row, col
limit 1
