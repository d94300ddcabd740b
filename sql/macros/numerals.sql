-- The digits and marks of a printed number. read_numbers() builds on these. So do maps, whose
-- scripts carry this file to a client that has the catalog open: hence temporary macros.

create or replace temp macro fits_decimal_point(numeral) as regexp_full_match(
    numeral,
    '-?(\d*|[1-9]\d{0,2}((,\d{3})+|( \d{3})+|(''\d{3})+)|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?'
);
create or replace temp macro fits_decimal_comma(numeral) as regexp_full_match(
    numeral, '-?((\d+|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+|(''\d{3})+))(,\d+)?|,\d+)'
);
create or replace temp macro holds_mark(numeral) as contains(numeral, '.') or contains(numeral, ',');
create or replace temp macro fits_both_marks(numeral) as
    holds_mark(numeral) and fits_decimal_point(numeral) and fits_decimal_comma(numeral);

-- NULL where the type would have to round or overflow.
create or replace temp macro exact_decimal(digits) as case
    -- The same, but a cast to 128 bits is several times slower.
    when strlen(digits) <= 9 then try_cast(digits as decimal(18, 9))::decimal(38, 10)
    when not regexp_matches(digits, '\.\d{10}0*[1-9]') then try_cast(digits as decimal(38, 10))
end;
create or replace temp macro ungrouped(numeral) as replace(replace(numeral, ' ', ''), '''', '');
create or replace temp macro point_reading(digits) as exact_decimal(replace(digits, ',', ''));
create or replace temp macro comma_reading(digits) as
    exact_decimal(replace(replace(digits, '.', ''), ',', '.'));
-- NULL unless the numeral fits that decimal mark. With no mark, it may hold a point but no comma.
create or replace temp macro numeral_value(numeral, mark) as case
    when not regexp_matches(numeral, '^-?\d') or mark is null and contains(numeral, ',') then null
    when mark = ',' then if(fits_decimal_comma(numeral), comma_reading(ungrouped(numeral)), null)
    when fits_decimal_point(numeral) then point_reading(ungrouped(numeral))
end;

-- The numeral beside a percent sign, with no mark but a comma or a point.
create or replace temp macro percent_numeral(text) as regexp_extract(
    regexp_replace(text, '(\d)[\pZ''’](\d{3})', '\1\2', 'g'), '([\d.,]*\d)(\D*%|$)', 1
);
-- What a format shows may be rounded, even to 0.
create or replace temp macro is_hundredth(stored_text, numeral) as coalesce(
    abs(try_cast(stored_text as double)) / nullif(try_cast(numeral as double), 0) between 0.004 and 0.02,
    try_cast(numeral as double) = 0
        and abs(try_cast(stored_text as double)) < 0.005 / 10 ^ strlen(split_part(numeral, '.', 2))
);
-- Whether a workbook stores 0.125 for the 12.5% that it shows. Some formats only append the sign.
create or replace temp macro is_stored_fraction(text, stored_text) as case
    when stored_text is null or not contains(text, '%') then false
    when is_hundredth(stored_text, replace(percent_numeral(text), ',', '.')) then true
    else fits_decimal_point(percent_numeral(text))
        and is_hundredth(stored_text, replace(percent_numeral(text), ',', '')) is true
end;
-- A cell's value, with a workbook's percentage as it is printed: 12.5, and with every stored digit.
create or replace temp macro printed_value(text, stored_text, value) as
    if(is_stored_fraction(text, stored_text), try_cast(stored_text || 'e2' as decimal(38, 10)), value);
