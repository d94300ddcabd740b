-- A cell that has a slot in a block of rows and columns.
from grid_cells
where table_id = $table_id
    and row < $row + $row_span and row + row_span > $row
    and col < $col + $col_span and col + col_span > $col
order by row, col
