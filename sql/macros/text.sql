-- Compare, tidy and classify text, whatever its words mean.

-- Text without its spacing, for comparing cells that wrap differently.
create macro without_spaces(text) as replace(replace(text, ' ', ''), chr(10), '');

-- Two rows of `part_headers` have the same letters. On a scan one in twenty may be misread, but no
-- digit. Elsewhere a few letters may be all that tells "Three Months" from "Nine Months".
create macro headers_match(a, b) as if(
    (a.is_scanned or b.is_scanned)
    and abs(strlen(a.letters) - strlen(b.letters)) <= strlen(a.letters) / 20
    and regexp_extract(a.letters, '^\d*') = regexp_extract(b.letters, '^\d*'),
    levenshtein(a.letters, b.letters) <= least(strlen(a.letters) / 20, 10),
    a.letters = b.letters
) is true;

-- Alike but for their digits, as codes or figures of one pattern are.
create macro same_shape(a, b) as if(
    strlen(a) = strlen(b),
    regexp_replace(a, '\d', '0', 'g') = regexp_replace(b, '\d', '0', 'g'),
    false
);

-- Text that opens with a capital, and goes on overleaf without one.
create macro runs_on(before, after) as
    regexp_matches(before, '^\PL*\p{Lu}') and regexp_matches(after, '^\p{Ll}');

-- Text on one line. Chinese needs no space where a line ended, or between spread characters.
create macro join_ideographs(text) as regexp_replace(text, '([一-龥，、（]) ([一-龥（(])', '\1\2', 'g');
create macro one_line(text) as if(
    regexp_matches(text, '\s\s|[\t\n\f\r]|^ | $| [一-龥（(]'),
    -- Twice, since matches cannot overlap.
    join_ideographs(join_ideographs(trim(regexp_replace(text, '\s{2,}|[\t\n\f\r]', ' ', 'g')))),
    text
);

-- The classes of characters, as the line break model knows them.
create macro ideograph() as 1;
create macro digit() as 2;
create macro lower_case() as 3;
create macro is_cased(class) as class in (3, 4);
create macro is_letter(class) as class in (1, 3, 4);
create macro character_class(letter) as case
    when unicode(letter) between 13312 and 40959 then ideograph()
    when letter between '0' and '9' then digit()
    when letter between 'a' and 'z' then 3 -- spares most letters the slower tests below
    when letter <> upper(letter) then 3 -- lower case
    when letter <> lower(letter) then 4 -- upper case
    when letter in ('-', '‐', '–') then 5
    when letter in ('/', '_', '\', '=', '&', '@') then 6
    when letter in (',', '，', '、') then 7
    when letter in ('(', '（', '《', '“', '«', '【', '[') then 8
    when letter in (')', '）', '》', '”', '»', '】', ']') then 9
    when letter in (':', '：') then 10
    when letter in (';', '；') then 11
    when letter in ('.', '!', '?') then 12
    when letter in ('。', '！', '？') then 13
    else 14
end;

-- Latin, Greek and Cyrillic: the alphabets whose words are cut. \pL takes a millisecond to compile.
create macro cased_letter() as '[A-Za-zÀ-ÖØ-öø-ɏΆ-ώЀ-ӿḀ-ỿ]';

create macro opens_with_bullet(text) as regexp_matches(text, '^[•▪●◆\x{F0A7}\x{F0B7}]');

-- Starts with a bullet or a list label.
create macro opens_item(text) as regexp_matches(
    text,
    '^([•·▪■□●○◆◇★☆▲△☐☑☒√①-⒛\x{F000}-\x{F0FF}]|[-–—*o] |注\d?[:：]'
    || '|[(（]?(\d{1,2}|[a-zA-Zа-я]|[一二三四五六七八九十]{1,2})[)）]'
    || '|(\d{1,2}|[一二三四五六七八九十]{1,2})[、．]|\d{1,2}(\.\d{1,2})*\.(\D|$)|[a-zA-Z]\.[ \p{Han}]'
    || '|\d{1,2}(\.\d{1,2})+ ?[^\d\s%万亿元分米倍])'
);

-- The last word is a web or mail address, or a stretch of one.
create macro ends_in_address(text) as if(
    contains(text, '/') or contains(text, '@') or contains(text, 'www.'),
    regexp_matches(text, '(://|www\.|\w@\w|[a-z]/[\w.-]+[/?])[^ ]*$'),
    false
);

-- A figure without the gap after its currency sign, which statements set at the column's left.
create macro close_currency(text) as
    regexp_replace(text, '^([$€£¥]) ', '\1');

create macro is_russian_adjective(word) as
    regexp_matches(word, '.{4}([ыи][йехм]|[оа][йяем]|[ыи]ми|[ое]го|[ое]му|ую)$');

create macro letters_of(text) as regexp_replace(lower(text), '\PL+', '', 'g');

-- A full stop after a capital or a short word is taken for that of an abbreviation.
create macro sentences_of(text) as string_split(
    regexp_replace(text, '([\p{Ll}\d]{4}[)”"]?\.|[)%\]]\.) (\p{Lu})|(。) ?(.)', '\1\3' || chr(10) || '\2\4', 'g'),
    chr(10)
);
