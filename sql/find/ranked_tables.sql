-- A table that has most of the words of `terms`, among the $limit best.
-- `words` and `phrases` hold place.sql for each term: a join with `terms` is far slower.
with searched as (
    select *, [{words}] as word_places, list_count(word_places) as n_words
    from ({texts})
),

marked as materialized (
    select
        doc_id, table_id, n_words,
        2 * n_words > len(word_places) as is_match,
        if(is_match, word_places || [{phrases}], word_places) as places,
        if(is_match, regexp_matches(concat(caption, sections, headings, labels), $together), false)
            as is_together
    from searched
    where n_words > 0
),

hits as (
    from (
        select * exclude (places), unnest(places) as place, generate_subscripts(places, 1) as position
        from marked
    )
    where place is not null
),

weights as (
    select position, weight * ln(1 + $n_tables / count(*)) as weight
    from hits
    join terms using (position)
    group by position, terms.weight
),

scored as (
    select
        doc_id, table_id, n_words,
        round(sum((place * weight * if(is_together, 1.5, 1))::decimal(18, 6)), 2)::double as score
    from hits
    join weights using (position)
    where is_match
    group by doc_id, table_id, n_words
)

select table_id, score
from scored
join documents using (doc_id)
where duplicate_of is null
order by n_words desc, score desc, path, strlen(table_id), table_id
limit $limit
