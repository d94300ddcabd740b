-- Put merged and parted cells in the place of those that they were made from.
delete from grid_cells where (table_id, row, col) in (select table_id, row, col from old_cells);
insert into grid_cells from new_cells;
