-- A heading, a numbered clause or the start of a table, in reading order.
from headings
union all by name
select doc_id, table_id, min(position) as position, if(table_id is null, min(text), null) as clause
from paragraphs
anti join headings using (position)
where table_id is not null or regexp_matches(text, '^\d\d?(\.\d\d?)+\.?\s*[\p{Lu}\p{Han}]')
group by doc_id, table_id, if(table_id is null, position, null)
order by position
