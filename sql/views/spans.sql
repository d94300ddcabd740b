-- A merged region of a table.
create view spans as
select doc_id, table_id, row, col, row_span, col_span
from cells
where row_span > 1 or col_span > 1;
