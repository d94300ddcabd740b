-- What did passenger fares bring in each year?
select path, year, amount, page
from facts
where row_label ilike 'passenger fares%' and year is not null
order by path, year
