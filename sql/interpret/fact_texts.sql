-- A distinct text that may state a unit or a period, so that each is read once.
select unnest(column_path) as text from column_roles
union
select array_to_string(column_path, ' / ') from column_roles
union
select array_to_string(column_path, ' / ') from later_headings
union
select unnest(column_path) from later_headings
union
select unit_heading from column_roles
union
select unnest(row_path) from row_labels
union
select label from lone_labels
union
select '(' || own_unit || ')' from row_labels
union
select '(' || value_unit || ')' from cell_values where value_unit is not null
union
select '(' || stored_unit || ')' from grid_cells where stored_unit is not null
union
select text from context_texts
union
select note from (select unnest(notes) as note from table_notes) where is_scale_note(note)
union
select text from statement_lines
