-- A column with figures such as 5,000, and the decimal mark that is implied by its total, and by
-- the prose or the language of its document.
with open_columns as (
    select doc_id, table_id, col, bool_and(contains(numeral, ',')) as has_only_commas
    from number_cells
    where value is null and with_point <> with_comma
    group by doc_id, table_id, col
),

-- A total, first or last, is half of the sum of its column.
totals as (
    select
        table_id, col,
        sum(point) in (2 * arg_min(point, row), 2 * arg_max(point, row)) as adds_with_point,
        sum(comma) in (2 * arg_min(comma, row), 2 * arg_max(comma, row)) as adds_with_comma,
        majority(adds_with_point::integer, adds_with_comma::integer, '.', ',') as total_mark
    from (
        select *, coalesce(value, with_point) as point, coalesce(value, with_comma) as comma
        from number_cells
    )
    semi join open_columns using (table_id, col)
    where abs(point) < max_addend()
    group by table_id, col
    having count(*) > 2
),

-- The documents whose cells settle nothing.
open_documents as (
    select distinct doc_id
    from open_columns
    anti join (from number_cells where vote is not null and form = 'amount') using (doc_id)
),

prose as (
    from (select doc_id, text from extra_lines union all select doc_id, text from sheet_lines)
    semi join open_documents using (doc_id)
),

-- In a sentence, 1.5 may be a clause and 1,5 a list. So a number needs two marks, a zero or a unit.
votes as (
    select
        doc_id,
        majority(
            count_if(shows_mark(text, '\.', ',')), count_if(shows_mark(text, ',', '\.')), '.', ','
        ) as voted_mark
    from prose
    group by doc_id
),

languages as (
    select doc_id, avg(implies_thousands_comma(text)::integer) as share
    from (
        from prose
        union
        select doc_id, text from named_cells semi join open_documents using (doc_id) where row < 10
    )
    where regexp_matches(text, '[A-Za-zЀ-ӿ]{3}')
    group by doc_id
)

select
    table_id, col,
    nullif(total_mark, '?') as total_mark,
    -- English is also written where 5.000 is five thousand, so it settles only the comma.
    coalesce(voted_mark, if(has_only_commas and share >= 0.1, '.', null)) as prose_mark
from open_columns
left join totals using (table_id, col)
left join votes using (doc_id)
left join languages using (doc_id)
