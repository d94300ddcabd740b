-- A template, with each column's name, type and comment. Documents that were not redone may have
-- been read with an older version of it: where their types disagree, the column is text.
with columns as (
    select
        template,
        min(name) as name,
        if(min(type) = max(type), min(type), 'text') as type,
        coalesce('Printed after ' || min(keys), 'The printed unit of the number before') as comment,
        min(position) as position
    from record_columns
    group by template, lower(name)
)

select template, list([name, type, comment] order by position, name)
from columns
group by template
order by template
