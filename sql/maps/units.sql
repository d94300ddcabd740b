-- The units in which the loaded figures of one column were printed.
select list(distinct unit_{n} order by unit_{n})
from staged
where skipped is null and fault is null and value_{n} is not null and unit_{n} is not null
