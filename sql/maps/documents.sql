-- A source file, and why a load may lack some of its rows.
select
    path,
    case
        when stale then 'the file failed, so its tables are those of an earlier version'
        when status = 'failed' then concat('the file failed: ', error)
        when status = 'partial' then 'some of the file could not be read'
    end as trouble
from documents
order by path, root
