-- One row is a shown table, cut down to its shown rows.
select
    tables.* replace (
        row_end - first_row as n_rows, greatest(header_rows - first_row, 0) as header_rows
    ),
    tables.n_rows as n_all_rows,
    first_row,
    shown_pages
from tables
join shown using (doc_id, table_id)
order by rank
