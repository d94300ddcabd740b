-- One row is a shown table, with the part of it that is shown.
select tables.*, first_row, row_end, shown_pages, has_hidden
from tables
join shown using (doc_id, table_id)
order by rank
