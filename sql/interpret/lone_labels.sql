-- A label that stands in the first column of a table of figures, in a row that has none.
select table_id, row, one_line(text) as label
from named_cells
semi join row_labels using (table_id)
anti join row_labels using (table_id, row)
anti join heading_rows using (table_id, row)
where col = 0 and not is_header and text <> ''
