-- A piece of folded text to look for. jobs/query/find.py explains the columns.
create temp table terms as
select *, regexp_matches(term, '\d') as has_digit
from (
    select
        unnest($term::varchar[]) as term,
        unnest($is_word::boolean[]) as is_word,
        unnest($weight::double[]) as weight
)
