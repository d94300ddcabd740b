-- How a number is read from text. What the text alone cannot settle is left to cell_values.sql.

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

create macro currency_pattern() as
    '(?:US|HK|NT|[ACRS])?\$|[¥￥€£₽₹₩₸₴＄]|人民币|Rs\.?|RMB|CNY|USD|EUR|GBP|RUB|RUR|JPY|CHF|HKD|SGD'
    || '|AUD|CAD|NZD|INR|KRW|TWD|MYR|THB|IDR|PHP|VND|AED|SAR|ZAR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|KZT'
    || '|BYN|UAH';
-- Units are listed, since most words after a digit make a name of it: 5楼, 4a, 3 этаж.
create macro measure_pattern() as
    '[%‰]|°[CС]?|℃|[十百千]?[万亿]|[百千]|[美欧港日]?元整?|港币|个?百分点|个?(?:工作|日历|自然)[日天]|个月|小时|分钟|人次'
    || '|平?方米|立方米|[公千毫厘]?[米克升]|公[里斤顷]|千瓦时?|[分年天日周秒岁人名家次个件台套项批辆张份支只本册间座条块根组箱包瓶股户吨亩度倍㎡㎏]'
    || '|[kcm]?m[²³23]?|[kmμµ]?g|m?[lL]|t|h|min|[kMG]?Wh?|k?VA?|[KMGT]B|[kMG]?Hz|[kM]?Pa|dB|lbs?|ft'
    || '|bn|mn|[kKM]|bps?|pp|(?i:thousand|million|billion|pcs|units?|points?|pts|tons?|tonnes?'
    || '|(?:hour|day|week|month|year)s?|CR|DR)'
    || '|(?:тыс|млн|млрд|руб|р|коп|долл|шт|ед|чел|компл|мес|дн|ч|мин|кг|г|т|л|п\. ?п)\.?'
    || '|(?:кв\. ?|куб\. ?)?[кмс]?м[²³23]?|рубл(?:ь|я|ей)|евро|балл(?:а|ов)?|день|дня|дней|лет'
    || '|года?|месяц(?:а|ев)?|час(?:а|ов)?|к?Вт|[МГТ][Бб]';
create macro unit_pattern() as '(?:' || currency_pattern() || '|' || measure_pattern() || ')';
create macro footnote_pattern() as
    '(?: ?(?:[*＊†‡①-⑳⁰¹²³⁴-⁹⁽⁾ᵃᵇᶜᵈᵉᶠ]+|\[\d\d?\]|\(注 ?\d?\)|注\d|\([1-9a-h]\)))*';

-- "($1,200)¹" in parts. A text that is not one number has an empty numeral.
create macro number_parts(text) as regexp_extract(
    text,
    '^([(+-]? ?)(' || currency_pattern() || ')? ?([(+-]? ?)(\.?\d(?:[\d.,'' ]*\d)?)(?:[.,]--?|\.)?'
        || '( ?\))? ?(' || unit_pattern() || '(?: ?' || unit_pattern() || '){0,2}'
        || '(?:/[^\s\d()*-]{1,4})?)?( ?[)-])?(' || footnote_pattern() || ')$',
    ['lead', 'currency', 'inner_lead', 'numeral', 'inner_tail', 'measure', 'tail', 'footnote']
);

create macro fits_decimal_point(numeral) as regexp_full_match(
    numeral,
    '(\d*|[1-9]\d{0,2}((,\d{3})+|( \d{3})+|(''\d{3})+)|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?'
);
create macro fits_decimal_comma(numeral) as regexp_full_match(
    numeral, '(\d+|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+|(''\d{3})+))(,\d+)?'
);
-- NULL where the type would have to round or overflow.
create macro exact_decimal(digits) as if(
    strlen(digits) > 11 and regexp_matches(digits, '\.\d{10}0*[1-9]'),
    null,
    try_cast(digits as decimal(38, 10))
);
create macro numeral_value(numeral, decimal_mark) as exact_decimal(replace(replace(
    case decimal_mark
        when '.' then replace(numeral, ',', '')
        when ',' then replace(replace(numeral, '.', ''), ',', '.')
    end,
    ' ', ''
), '''', ''));

-- A row for each `text` of the named relation that is one number; `plain` is its plain_forms().
-- `decimal_mark` is NULL where either could be meant, and `vote` is the mark that the text proves.
create macro read_numbers(texts) as table
with sorted as (
    select text, plain, regexp_full_match(plain, '-?\d([\d.,]*\d)?') as is_bare
    from query_table(texts)
),

split as (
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

fitted as (
    select
        text, plain, numeral, signs, unit,
        fits_decimal_point(numeral) as fits_point,
        fits_decimal_comma(numeral)
            and not regexp_matches(plain, '[$£¥￥₹]\(?-?[1-9]\d{0,2},\d{3}\b') as fits_comma,
        contains(numeral, '.') or contains(numeral, ',') as has_mark
    from framed
    where case
        when signs not in ('#', '+#', '-#', '#-', '(#)') then false
        when unit is not null then not (
            regexp_matches(plain, '^(19|20)\d\d ?(年|г|year)')  -- a year
            or signs = '(#)' and regexp_matches(unit, '^[^%元万亿]*[一-龥]$|балл|point')  -- an aside
        )
        when footnote = '' then true
        -- Neither a power, 10³, nor a clause, 8.2(1).
        else not regexp_matches(plain, '^-?(10|\d)[⁰¹²³⁴-⁹]|^\d{1,3}(\.\d\d?)?[ -]*\([^注]')
    end
)

select
    text, plain, numeral, unit, signs,
    if(signs in ('#', '+#'), 1, -1) as sign,
    case when not fits_point then ',' when not (fits_comma and has_mark) then '.' end
        as decimal_mark,
    if(has_mark, decimal_mark, null) as vote
from fitted
where fits_point or fits_comma;

-- What nine in ten of the votes say: '?' if they are split, NULL if there are none.
create macro verdict(ayes, noes, aye, no) as case
    when ayes > 0 and ayes >= 9 * noes then aye
    when noes > 0 and noes >= 9 * ayes then no
    when ayes > 0 then '?'
end;

-- Names of columns, and labels beside a cell, by how they end: 电话 but not 电话费.
create macro name_ends_in(name, pattern) as coalesce(regexp_matches(
    lower(name), '(' || pattern || ')[\s.:：]*([(（][^()（）]*[)）])?([ _]\d+)?$'
), false);
create macro names_code(name) as name_ends_in(
    name,
    '电话|手机|传真|联系方式|号码|[账帐卡证税学工型批单票行]号|[^/]编号|[编代条]码|邮编|识别号|身份证|账户'
    || '|\b(phone|telephone|tel|fax|mobile|zip|postcode|code|id|iban|isbn|ssn|ein|tin|sku|account'
    || '|(account|acct|a/c|card|phone|tax|vat|id|invoice|order|part|cheque|check|policy|passport'
    || '|registration|reference|ref)\.? ?(no|number|#))'
    || '|(^|[ /])(телефон|тел|факс|инн|кпп|огрн|огрнип|бик|снилс|кбк|окпо|октмо|оквэд2?|окпд ?2?'
    || '|артикул|сч[её]т|[рк]/с|(номер|№) (сч[её]та|телефона|карты|договора))|(^|/)код( [^/]*)?'
);
create macro names_numbering(name) as name_ends_in(
    name, '序号|编号|条款号?|章节号?|附注|^(no|#|№|s/n|clause|section|notes?|пункт|номер)|п/п'
);
create macro names_amount(name) as coalesce(regexp_matches(
    lower(name), '[额价费元量]|预算|收入|amount|total|balance|price|cost|value|сумм|цена|стоимост|руб'
), false);
-- Digits that no one prints as a quantity: a leading zero, a mobile number, a long account.
create macro has_leading_zero(plain) as regexp_matches(plain, '^0\d[\d ]*$');
create macro looks_like_code(plain) as
    regexp_full_match(plain, '1[3-9]\d{9}|[78][3489]\d{9}|\d{13,}|\+(\d ?){10,}');

-- Sets of small numbers as bits, which cost far less to aggregate than lists.
create macro length_bit(numeral) as 1::bigint << least(strlen(numeral), 62);
create macro has_subclause(subclauses, n) as subclauses >> n & 1 = 1;
