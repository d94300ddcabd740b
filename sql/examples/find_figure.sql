-- Where is a given figure printed, however it is written?
select path, page, column_name, text, [round(edge)::integer for edge in bbox] as box
from cells
join documents using (doc_id)
where value = 3569
order by path, page, box
