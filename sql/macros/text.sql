-- The classes of text that the line break model is told about.

create macro cell_padding() as 5.4; -- points, as in Word; the model expects some around any text

create macro ideograph() as 1;
create macro digit() as 2;
create macro character_class(letter) as case
    when unicode(letter) between 13312 and 40959 then ideograph()
    when letter between '0' and '9' then digit()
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

-- Starts with a bullet or a list label.
create macro opens_item(text) as regexp_matches(
    text,
    '^([•·▪■□●○◆◇★☆▲△☐☑☒√①-⒛\x{F000}-\x{F0FF}]|[-–—*o] |注\d?[:：]'
    || '|[(（]?(\d{1,2}|[a-zA-Zа-я]|[一二三四五六七八九十]{1,2})[)）]'
    || '|(\d{1,2}|[一二三四五六七八九十]{1,2})[、．]|\d{1,2}(\.\d{1,2})*\.(\D|$)|[a-zA-Z]\.[ \p{Han}]'
    || '|\d{1,2}(\.\d{1,2})+ ?[^\d\s%万亿元分米倍])'
);

-- One whole number as people write them, with any thousands in threes.
create macro is_well_formed(text) as regexp_full_match(
    text, '[-−+(（¥$€£]?(\d+([.,]\d+)?|\d{1,3}(,\d{3})+(\.\d+)?|\d{1,3}([. ]\d{3})+(,\d+)?)[%)）]?'
);

create macro is_russian_adjective(word) as
    regexp_matches(word, '.{4}([ыи][йехм]|[оа][йяем]|[ыи]ми|[ое]го|[ое]му|ую)$');
