-- The value of each of $amounts, which are found in lines of text and end in their cents.
select numeral_value(translate(amount, chr(160) || chr(8239) || '’', '  '''), amount[-3])
from unnest($amounts::varchar[]) with ordinality as listed (amount, place)
order by place
