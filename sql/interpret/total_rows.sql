-- A label that makes its row a total of some rank.
from labelled_rows
anti join false_totals using (table_id, row)
where kind = 'total'
