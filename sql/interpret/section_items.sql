-- A heading or the start of a table, in reading order.
from headings
union all by name
select doc_id, table_id, min(position) as position
from paragraphs
where table_id is not null
group by doc_id, table_id
order by position
