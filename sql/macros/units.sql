-- Read what a heading, a label or a sentence says of the figures that it speaks for.

-- A quick test that spares most texts the patterns below.
create macro may_state_unit(text) as regexp_matches(lower(text), lexicon_unit_cue());

-- "Dollars in millions; shares in thousands" has a clause for each.
create macro without_share_clause(text) as regexp_replace(text, lexicon_share_clause(), ' ', 'g');

-- A row for each `text` of the named relation that says something of units. `measure` is what the
-- figures are, where that is not an amount in the stated `scale`.
create macro read_units(texts) as table
with cued as (
    select
        text,
        translate(plain_wording(text), '[]‘', '()''')
            -- "其中：美元" names a part of the row above, and no unit.
            .regexp_replace('^' || lexicon_of_which() || '[:：]', '') as plain
    from query_table(texts)
    where may_state_unit(text)
),

parted as materialized (
    select
        text,
        -- The last of "(万吨)" or ", тыс. шт.", since a scale may come first.
        regexp_extract(
            text,
            '[(（,] ?(?:' || lexicon_unit() || ' |[百千万亿]+|тыс\.)??('
            || lexicon_unit() || '|' || lexicon_label_unit() || ')[)）]?$',
            1
        ) as last_unit,
        regexp_extract(plain, lexicon_share_clause()) as share_clause,
        regexp_extract(plain, lexicon_exception() || '.*') as exceptions,
        regexp_replace(without_share_clause(plain), lexicon_exception() || '.*', '') as rule
    from cued
),

-- Materialized, or each use of a column would compile and try its patterns again.
named as materialized (
    select
        *,
        [
            lexicon_scales_in(part)::bigint
            for part in [rule, '(' || lower(nullif(last_unit, '')), nullif(share_clause, '')]
        ] as scales,
        lexicon_currencies_in(rule) as currency,
        lexicon_measures_in(rule) as measure
    from parted
)

select
    text, scales[1] as scale, currency, measure,
    if(scales[2] is null, nullif(last_unit, ''), null) as unit,
    case
        when share_clause <> '' then scales[3]
        when regexp_matches(regexp_replace(exceptions, lexicon_per_share(), '', 'g'), lexicon_shares())
            then 1
        -- "Dollars in thousands" is silent on shares.
        when currency is null or regexp_matches(rule, lexicon_shares()) then scale
    end as share_scale
from named;

-- A footnote that says little else, such as "(a) In billions.", and its mark as a heading has it.
create macro is_scale_note(text) as
    regexp_full_match(lower(text), '[(⁽].[)⁾]\D{0,60}' || lexicon_unit_line() || '[^,;\d]{0,20}');
create macro may_mark_footnote(unit) as regexp_full_match(unit, '[a-oq-wA-Z]');
create macro raised_mark(note) as translate(note[:3], '()123456789abcdefgh', '⁽⁾¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰ');

create macro is_unit_heading(text) as regexp_matches(text, lexicon_unit_heading())
    or states_unit(regexp_extract(text, '[(（][^()（）]{5,}[)）]( |$)'));
-- Not the end of a sum or a rate, as in "$5 million" and "per thousand".
create macro has_scale_word(text) as
    regexp_matches(replace(lower(text), 'per ', '1'), '[^\d ] ?\b' || lexicon_scale_word());
create macro names_shares(text) as
    regexp_matches(lower(text), lexicon_shares()) and not names_money(text);
create macro speaks_for_all(text) as regexp_matches(lower(text), lexicon_all_tables());
create macro names_unit_column(path) as regexp_matches(
    lower(if(regexp_matches(lower(path[-1]), lexicon_unit_subheading()), path[-2], path[-1])),
    lexicon_unit_column()
);
-- The decimal places that a figure shows: 0, 1, or 2 for cents and more.
create macro shown_places(text) as case
    when regexp_matches(text, '\.\d\d|,\d\d($|[^\d,])') then 2
    when regexp_matches(text, '[.,]\d($|\D)') then 1
    else 0
end;
create macro is_per_share_basis(text) as regexp_matches(lower(text), lexicon_per_share_basis());
create macro states_reporting_currency(text) as
    regexp_matches(lower(text), lexicon_reporting_currency());
create macro names_home_of_usd(text) as regexp_matches(lower(text), lexicon_home_of_usd());
create macro names_home_of_other_dollar(text) as
    regexp_matches(lower(text), lexicon_home_of_other_dollar());
create macro says_all_percent(text) as regexp_matches(plain_wording(text), lexicon_all_percent());
create macro has_letters(text) as regexp_matches(text, '[a-zA-Z\x{c0}-\x{1fff}\x{3040}-\x{d7ff}]');
create macro labels_unit(text) as regexp_matches(text, unit_label_pattern());
