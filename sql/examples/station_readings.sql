-- What did one station read in every monthly report?
with station as (
    select table_id, row from cells where column_name = '监测站' and text = '石桥站'
)

select path, value as intake, unit
from cells
join station using (table_id, row)
join tables using (doc_id, table_id)
join documents using (doc_id)
where column_name = '本月/取水量'
order by path
