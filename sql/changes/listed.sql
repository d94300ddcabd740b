-- One row is a change after a given run, in the order of reading.
select
    run_id, doc_id, path, kind, table_number, row, col, row_label, column_name, old_text, new_text
from changes
where run_id > $since
order by run_id, path, doc_id, table_number nulls first, row nulls first, col nulls first, kind
