-- Which tables have the columns 评审因素 and 分值?
select path, number, caption, pages
from tables
join documents using (doc_id)
where list_has_all(header, ['评审因素', '分值'])
order by path, number
