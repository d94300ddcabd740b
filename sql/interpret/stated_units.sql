-- A text that says something of a unit or a scale.
from read_units('fact_texts')
where coalesce(scale::varchar, currency, measure, unit, share_scale::varchar) is not null
