-- One row is a page of a document under review, with its size as it is displayed.
select page, if(turn % 2 = 1, height, width) as width, if(turn % 2 = 1, width, height) as height
from pages
semi join reviewed using (doc_id)
where pages.width > 0
