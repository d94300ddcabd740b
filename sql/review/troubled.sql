-- One row is a document that failed, or of which pages were not read.
select name, trouble, detail, count(*) over () as n_all
from reviewed
where trouble is not null
order by trouble = 'partial', trouble, name
limit $limit
