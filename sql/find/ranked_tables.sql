-- A table that has most of the words of `terms`, among the $limit best.
with texts as (
    from table_texts
    union all by name
    (
        with tables as (from catalog.main.tables anti join table_texts using (table_id))
        from ({table_texts})
    )
),

marked as (
    select *, regexp_matches(concat(caption, sections, headings, labels), $together) as is_together
    from texts
),

-- A term counts once, at the best place that has it.
hits as (
    select
        table_id, term, is_word,
        if(is_together, 1.5, 1) * terms.weight as weight,
        case
            when contains(caption, term) then 6
            when contains(sections, term) then 5
            when contains(headings, term) then 4
            when contains(labels, term) then 3
            when contains(others, term) then 1
            when has_digit then if(contains(figures, term), 1, null)
        end as place,
        -- A short title says more about its table than a long one with the same words.
        if(place = 6, strlen(term) / strlen(caption), 0) as share
    from marked, terms
    where place is not null
),

rarities as (
    select term, ln(1 + (select count(*) from tables) / count(*)) as rarity from hits group by term
),

scored as (
    select
        table_id,
        count_if(is_word) as n_words,
        round(sum((place + share) * weight * rarity), 2) as score
    from hits
    join rarities using (term)
    group by table_id
    having 2 * n_words > (select count_if(is_word) from terms)
),

best as (
    select table_id, doc_id, path, number, n_words, score
    from scored
    join tables using (table_id)
    join documents using (doc_id)
    order by n_words desc, score desc, path, number, table_id
    limit $limit
)

select table_id, score from best order by n_words desc, score desc, path, number, table_id
