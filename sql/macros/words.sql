-- The words and small functions by which tables are interpreted.

-- A header lies within this many rows of a table's top.
create macro header_reach() as 8;
-- A row's label lies within this many columns of its left end.
create macro label_reach() as 3;
-- Sums of larger figures could overflow.
create macro largest_term() as 100_000_000_000_000_000_000::decimal(38, 10);

-- Text on one line. Chinese needs no space where a line ended, or between spread characters.
create macro closed_up(text) as regexp_replace(text, '([一-龥，、（]) ([一-龥（(])', '\1\2', 'g');
create macro one_line(text) as if(
    contains(text, ' ') or contains(text, chr(10)),
    closed_up(closed_up(trim(regexp_replace(text, '\s+', ' ', 'g')))), -- matches cannot overlap
    text
);

-- Two cells that head their columns, and are not a form's label and value.
create macro read_as_headings(first, last) as
    regexp_matches(lower(first), '^(序\s*号|项\s*目|条款号?|类别|№.*|no\.?|#|item)$')
    or regexp_matches(last, '(名称|内容|关系|说明|要求|标准|描述|情况|依据|方法|原因|[金余]额|规定|事项)$');

-- After 单位 may also come the name of an organisation, so only measures count.
create macro unit_of(text) as regexp_extract(
    text,
    '单位\s*[:：]\s*(?:人民币[\s/]*)?([一-龥/、]{0,5}[元吨米人个股件台户次亩顷克升时辆天%％])(?:$|[^一-龥]|币种)',
    1
) || regexp_extract(
    text,
    '(?i)\bin (thousands|millions|billions)( of [a-z. ]*(dollars|euros|pounds|yuan))?\b'
    || '|([$£€]|\b(usd|eur|gbp|rmb) ?)[''’]?000\b'
    || '|(тыс|млн|млрд)[а-я]*\.?\s*(руб|долл|чел|тонн|шт|ед)[а-я]*\.?|в (рублях|процентах)'
);

-- What may stand between a caption and its table: a unit, a date, or boxes to tick.
create macro is_remark(text) as regexp_matches(
    lower(text),
    '^[□√☑]|^[^表]*单位\s*[:：]|^[\d\s年月日—-]+$'
    || '|^[(（]?(amounts |figures )?(in (thous|[mb]ill)|(в )?(тыс|млн|млрд)|в (рубл|проц))'
);
create macro is_title(text, stands_out) as
    length(text) <= 120 and text[-1] not in ('。', '；', '，', ';', ',', '.')
    and (
        stands_out or length(text) <= 32
        and regexp_matches(text, '^[(（]?[\d一二三四五六七八九十]+[)）、.．]|(表|清单)[:：]?$')
    );

-- A row's label without its number, spacing, closing colon and remarks in brackets.
create macro bare_label(text) as regexp_replace(
    lower(squeezed(text)), '^[\d.一二三四五六七八九十]+[、.．)]|[(（][^)）]*[)）]|[:：*¹²³]', '', 'g'
);
create macro says_total(text) as regexp_matches(
    text,
    '(?i)[合小总共]\s*计\s*($|[(（:：]|金额|报价|人民币)|^总\s*分\s*($|[(（:：])'
    || '|^(sub-? ?|grand )?totals?($|\W)| (sub-?)?total:?$|(^|, )(итого|всего)($|[^а-я])'
);
create macro looks_like_section(text) as
    suffix(text, ':') or suffix(text, '：') or regexp_matches(text, '^[一二三四五六七八九十]+、');
create macro is_plain_total(text) as
    regexp_full_match(bare_label(text), '[合小总共]计|总分|(sub-?|grand)?totals?|итого|всего');
create macro says_of_which(text) as regexp_matches(
    text, '(?i)^[-–—•·\s\d.、(（)）]*(其\s*中|of which|including|incl\.|в том числе|в т\. ?ч|из них)'
);
create macro says_less(text) as
    regexp_matches(text, '(?i)^[-–—•·\s\d.、(（)）]*(减\s*[:：]|less\b|minus\b|минус|за вычетом)');

-- A column whose figures are not meant to be added.
create macro names_ratio(column_name) as regexp_matches(
    lower(column_name),
    '[%％率比均]|单价|价格|增[幅速]|序号|编号|代码|年[份度限]$|期限|每|指数|系数|№|^no\.?$|^#$'
    || '|\b(rates?|ratio|average|avg|mean|median|per|percent\w*|price|index|margin|m(ax|in)\w*'
    || '|code|id|year)\b|средн|цена|доля|удельн|темп|ставк|процент|код'
);

-- A decimal without its trailing zeros.
create macro plain(number) as rtrim(rtrim(number::decimal(38, 10)::varchar, '0'), '.');
