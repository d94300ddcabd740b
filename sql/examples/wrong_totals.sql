-- Which totals do not add up?
select path, page, caption, header[col + 1] as column_name, printed, expected
from issues
join tables using (doc_id, table_id)
join documents using (doc_id)
where kind = 'wrong_total'
order by path, number, row, col
