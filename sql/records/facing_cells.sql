-- A cell that a page break cuts. There are none, since a field is one cell over all its pages.
select doc_id, cell_id, line, {cell_id: cell_id} as down_cell from field_lines limit 0
