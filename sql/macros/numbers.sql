-- The parser for printed numbers, read_numbers(), which reads both cells and the fields of records.
-- What a text alone cannot settle is left to interpret/cell_values.sql.

-- Quick tests of a text's shape, for the steps that run before any number is read. They give no
-- value. The line break model was trained on is_figure().
create macro has_figure_shape(text, numeral_pattern) as
    regexp_full_match(text, '[-−+(（¥$€£]?(' || numeral_pattern || ')[%)）]?');
create macro is_figure(text) as has_figure_shape(text, '\d[\d,. ]*');
-- One complete number, with any thousands in threes.
create macro is_well_formed(text) as
    has_figure_shape(text, '\d+([.,]\d+)?|\d{1,3}(,\d{3})+(\.\d+)?|\d{1,3}([. ]\d{3})+(,\d+)?');
-- Two figures side by side or stacked, and nothing else. A space before three digits parts thousands.
create macro holds_two_figures(text) as strlen(text) < 60
    and regexp_full_match(text, '[-−($€£ ]*\d[\d,.]*[%)]?(\n| [($€£]| \d{1,2}\b| \d{4})[^a-zA-Z]*');
create macro is_year_or_date(text) as regexp_full_match(text, '(\d\d?[./]\d\d?[./])?(19|20)\d\d');
create macro is_iso_date(text) as regexp_matches(text, '^\d{4}-\d\d-\d\d');
-- Programs that hold every number as a float write a year as 2021.0.
create macro is_year_heading(text) as
    is_year_or_date(text) or regexp_full_match(text, '(19|20)\d\d\.0');
-- A cell's figure that is no year, however the workbook shows it.
create macro holds_figure(text, stored_value) as not is_year_heading(text)
    and (stored_value is not null or is_figure(close_currency(plain_forms(text))));
-- A figure with a short unit or mark: 5 kg, <0.1, 12*. But 2017p is a year.
create macro is_marked_figure(text) as regexp_full_match(text, '[-−(<>≤≥~$€£]*\d[\d., ]*\D{0,4}')
    and not regexp_matches(text, '^\(?(19|20)\d\d($|[^\d.,]|\.0$)');
-- Digits and no letters: a figure, a date, a range or a code.
-- Each class of Unicode letters in a pattern takes 2 ms to compile.
create macro is_numeric(text) as regexp_matches(text, '\d') and regexp_full_match(text, '\PL*');
create macro serial_of(text, max_digits := 6) as
    try_cast(regexp_extract(text, '^[(（]?(\d{1,' || max_digits || '})[.)）、]?$', 1) as integer);

-- A decimal without its trailing zeros.
create macro decimal_text(number) as rtrim(rtrim(number::decimal(38, 10)::varchar, '0'), '.');

-- Sums of larger figures could overflow.
create macro max_addend() as 100_000_000_000_000_000_000::decimal(38, 10);
-- In a longer table, totals are checked against whole runs of rows.
create macro max_rows_added_singly() as 1000;
-- What the last digit of a figure is worth, if it may be rounded. Small whole numbers are counts or
-- points, which are exact. A sheet's figures may have more decimals than a value keeps.
create macro n_decimals(text, value) as
    length(regexp_replace(text, '\D', '', 'g')) - length(abs(trunc(value))::hugeint::varchar);
create macro last_digit(text, value, has_unit) as case
    when n_decimals(text, value) > 0 then pow(0.1, least(n_decimals(text, value), 8))
    when has_unit or abs(value) > 100 then 1
    else 0
end;
-- Rounded figures drift from their total by about the root of their number.
create macro rounding_drift(step, n_terms) as step * floor(sqrt(n_terms)) * 1.001 + n_terms * 1e-10;
create macro adds_up(printed, added, n_terms) as
    abs(printed - added) <= rounding_drift(last_digit(decimal_text(printed), printed, false), n_terms);

-- Longer texts, in bytes, are prose.
create macro may_hold_figure(text) as strlen(text) <= 80 and regexp_matches(text, '[0-9０-９〇○零]');
-- Not NFKC, which would turn a footnote's ¹ into a digit.
create macro plain_forms(text) as trim(if(
    regexp_matches(text, '[０-９．，％（）＋／－−–‒’\x{a0}\x{2007}\x{2009}\x{202f}\x{3000}]'),
    translate(
        text,
        '０１２３４５６７８９．，％（）＋／－−–‒’'
            || chr(160) || chr(8199) || chr(8201) || chr(8239) || chr(12288),
        '0123456789.,%()+/----''     '
    ),
    text
));

-- Units are listed, since most words after a digit make a name of it: 5楼, 4a, 3 этаж.
create macro unit_pattern() as '(?:' || lexicon_currency() || '|' || lexicon_unit() || ')';
create macro footnote_pattern() as
    '(?: ?(?:[*＊†‡①-⑳⁰¹²³⁴-⁹⁽⁾ᵃᵇᶜᵈᵉᶠ]+|\[\d\d?\]|\(注 ?\d?\)|注\d|\([1-9a-h]\)))*';

-- "($1,200)¹" in parts. A text that is not one number has an empty numeral.
create macro number_parts(text) as regexp_extract(
    text,
    '^([(+-]? ?)(' || lexicon_currency() || ')? ?([(+-]? ?)(,\d\d?|\.?\d(?:[\d.,'' ]*\d)?)(?:[.,]--?|\.)?'
        || '( ?\))? ?(' || unit_pattern() || '(?: ?' || unit_pattern() || '){0,2}'
        || '(?:/[^\s\d()*-]{1,4})?)?( ?[)-])?(' || footnote_pattern() || ')$',
    ['lead', 'currency', 'inner_lead', 'numeral', 'inner_tail', 'measure', 'tail', 'footnote']
);

-- Binary floats carry noise, so these are rounded; but never to 0.
create macro rounded_decimal(digits) as if(
    (contains(digits, '-') or contains(digits, '.0000000000'))
    and abs(try_cast(digits as double)) between 1e-300 and 5e-11,
    null,
    try_cast(digits as decimal(38, 10))
);
-- A workbook's own number, or a float as programs write one to a csv file: with an exponent, or
-- with every digit. Neither has separators between thousands.
create macro stored_number(text, is_number) as case
    when is_number then rounded_decimal(text)
    when text >= 'A' then null
    when regexp_full_match(text, '-?(\d([.,]\d+)?[eE][-+]\d\d|\d+[.,]\d{11,})')
        then rounded_decimal(replace(text, ',', '.'))
end;
-- The unit that a number format shows. Words such as "mln" give none, as the number is not scaled.
-- One pattern that captures the unit would take several times as long.
create macro format_unit(text) as if(
    regexp_full_match(text, '[-+(\d.,\pZ]*(%|' || lexicon_currency() || ')[-()\d.,\pZ]*'),
    regexp_extract(text, '%|' || lexicon_currency()),
    null
);

-- A row for each `text` of the named relation that is one number; `plain` is its plain_forms().
-- 1,234 has no `value`, but a reading `with_point` and one `with_comma` as the decimal mark.
-- `vote` is the mark that the text proves.
create macro read_numbers(texts) as table
with sorted as (
    select text, plain, regexp_full_match(plain, '-?\d([\d.,]*\d)?') as is_bare
    from query_table(texts)
),

split as materialized (
    select text, plain, number_parts(plain) as part from sorted where not is_bare
),

framed as (
    -- Most figures are bare, and skip the long pattern.
    select
        text, plain, if(plain ^@ '-', plain[2:], plain) as numeral,
        if(plain ^@ '-', '-#', '#') as signs, null as unit, '' as footnote
    from sorted
    where is_bare
    union all
    select
        text, plain, part.numeral,
        replace(part.lead || part.inner_lead || '#' || part.inner_tail || part.tail, ' ', ''),
        nullif(trim(part.currency || ' ' || part.measure), ''), part.footnote
    from split
    where part.numeral <> ''
),

fitted as materialized (
    select
        text, plain, numeral, signs, unit,
        if(signs in ('#', '+#'), '', '-') || ungrouped(numeral) as digits,
        fits_decimal_point(numeral) as fits_point,
        fits_decimal_comma(numeral)
            and not regexp_matches(plain, '[$£¥￥₹]\(?-?[1-9]\d{0,2},\d{3}\b') as fits_comma,
        holds_mark(numeral) as has_mark
    from framed
    where case
        when signs not in ('#', '+#', '-#', '#-', '(#)') then false
        -- Two raised digits may be a price's cents.
        when footnote <> '' and regexp_matches(plain, '([$€£]\d+|\d[.,])[⁰¹²³⁴-⁹]{2}$') then false
        when unit is not null then not (
            regexp_matches(plain, '^(19|20)\d\d ?(年|г|year)')  -- a year
            or signs = '(#)' and regexp_matches(unit, '^[^%元万亿]*[一-龥]$|балл|point')  -- an aside
        )
        when footnote = '' then true
        -- Neither a power, 10³, nor a clause, 8.2(1).
        else not regexp_matches(plain, '^-?(10|\d)[⁰¹²³⁴-⁹]|^\d{1,3}(\.\d\d?)?[ -]*\([^注]')
    end
),

readings as materialized (
    select
        fitted.*,
        if(fits_point, point_reading(digits), null) as with_point,
        if(fits_comma and has_mark, comma_reading(digits), null) as with_comma
    from fitted
)

select
    text, plain, numeral, unit, signs, with_point, with_comma,
    if(fits_point and fits_comma and has_mark, null, coalesce(with_point, with_comma)) as value,
    if(has_mark and fits_point <> fits_comma, if(fits_point, '.', ','), null) as vote
from readings
where fits_point or fits_comma;
