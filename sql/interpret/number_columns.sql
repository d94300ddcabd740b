-- A column with numbers in it, and how to read them, going by its values, name, table and document.
with tallied as (
    select
        doc_id, table_id, col,
        coalesce(any_value(column_name), '') as name,
        count_if(vote is not distinct from '.') as n_points,
        count_if(vote is not distinct from ',') as n_commas,
        bool_or(form = 'amount') as has_amounts,
        bool_or(form = 'amount' and (contains(numeral, ',') or signs[1] in ('-', '(')))
            as has_sums,
        bool_or(
            form in ('clause', 'list') or form = 'digits' and strlen(numeral) > 2
            or form = 'label' and strlen(numeral) = 2 and column_name not like 'column%'
        ) as has_sizes,
        bool_or(form = 'amount' and signs = '(#)') as has_brackets,
        -- A bit for each length that a zero-padded code has, and for each n of a clause x.n.
        bit_or(if(form = 'padded', length_bit(numeral), 0)) as code_lengths,
        bit_or(if(form = 'clause', 1::bigint << least(split_part(numeral, '.', 2)::int, 62), 0))
            as subclauses
    from number_cells
    group by all
),

outlined as (
    select distinct doc_id, table_id, col
    from named_cells
    semi join (
        from figure_texts where regexp_full_match(plain, '[1-9]\d?(\.[1-9]\d?){2,}\.?')
    ) using (text)
),

names as materialized (
    select
        name,
        names_code(name) or names_date(name) as is_named_for_codes,
        names_amount(name) as holds_amounts,
        names_numbering(name) as is_named_for_numbering
    from (select distinct name from tallied)
),

classed as (
    select
        tallied.*, holds_amounts,
        is_named_for_codes and not has_sums as holds_codes,  -- "Current account" may hold either
        is_named_for_numbering or not has_amounts and not holds_amounts and (
            outlined.col is not null
            or col = 0 and lower(name) = 'no'
            or has_subclause(subclauses, 9) and has_subclause(subclauses, 10)
            or col = 0 and has_subclause(subclauses, 1) and has_subclause(subclauses, 2)
        ) as is_numbering,
        if(is_numbering or holds_codes, 0, n_points) as points,
        if(is_numbering or holds_codes, 0, n_commas) as commas
    from tallied
    join names using (name)
    left join outlined using (doc_id, table_id, col)
),

judged as (
    select
        classed.*,
        majority(sum(points) over whole_table, sum(commas) over whole_table, '.', ',')
            as table_mark,
        if(
            doc_id in (from chinese_documents),
            '.',
            majority(sum(points) over document, sum(commas) over document, '.', ',')
        ) as document_mark,
        bool_or(has_brackets) over whole_table as table_has_brackets
    from classed
    window whole_table as (partition by doc_id, table_id), document as (partition by doc_id)
)

select
    table_id, col, holds_codes, holds_amounts, is_numbering, code_lengths,
    coalesce(majority(points, commas, '.', ','), total_mark, table_mark, document_mark, prose_mark)
        as column_mark,
    -- Among decimal points, a stray 1,2 is a list.
    commas < 3 and (points > commas or document_mark is not distinct from '.') as has_lists,
    not is_numbering and (
        has_amounts or holds_amounts or col > 0 and (has_sizes or table_has_brackets)
    ) as has_negatives
from judged
left join implied_marks using (table_id, col)
