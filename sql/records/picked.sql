-- A field's printed text, and the part of it that the field's pattern picks.
create or replace table picked as
select printed, trim(regexp_extract(printed, $pattern, $part::integer)) as part
from printed
where part <> ''
