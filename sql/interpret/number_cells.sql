-- A cell below the header whose text reads as a number. Its `form` says what else it might be.
with numbers as materialized (
    select
        text, numeral, unit, signs, value, with_point, with_comma, vote,
        case
            when unit is not null then 'amount'
            when has_leading_zero(plain) then 'padded'
            when strlen(plain) > 10 and looks_like_code(plain) then 'long'
            when regexp_full_match(plain, '\d+') then 'digits'
            when regexp_full_match(plain, '[1-9]\d?\.[1-9]\d?\.?') then 'clause'
            when regexp_full_match(plain, '\((\d\d?|(19|20)\d\d)\)|\d\d?-') then 'label'
            when regexp_full_match(plain, '\d\d?,\d\d?') then 'list'
            when regexp_full_match(plain, '\d+\.') then 'item'
            else 'amount'
        end::enum ('amount', 'padded', 'long', 'digits', 'clause', 'label', 'list', 'item') as form
    from read_numbers('figure_texts')
)

select doc_id, table_id, row, col, column_name, numbers.* exclude (text)
from named_cells
join numbers using (text)
-- An old figure and its correction are not one number, as 100 900 would be.
where not is_header and not is_typed and not is_partly_struck(runs)
