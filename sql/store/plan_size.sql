-- The one row counts the planned files, their bytes, and those of the PDFs, which workers can share.
select count(*), sum(size), coalesce(sum(size) filter (lower(path) like '%.pdf'), 0)
from plan
