-- Tell from a column's name and its other cells how to read a number or a date.

-- The choice that has nine in ten of the votes: '?' if neither has, NULL if there are no votes.
create macro majority(n_first, n_second, first, second) as case
    when n_first > 0 and n_first >= 9 * n_second then first
    when n_second > 0 and n_second >= 9 * n_first then second
    when n_first > 0 then '?'
end;

-- Names of columns, and labels beside a cell, by how they end: 电话 but not 电话费.
create macro name_ends_in(name, pattern) as coalesce(regexp_matches(
    replace(lower(name), '_', ' '), '(' || pattern || ')[\s.:：]*([(（][^()（）]*[)）])?( \d+)?$'
), false);
create macro names_code(name) as name_ends_in(
    name,
    '电话|手机|传真|联系方式|号码|[账帐卡证税学工型批单票行]号|[^/]编号|[编代条]码(/[类款项])?|邮编|识别号|身份证|账户'
    || '|\b(phone|telephone|tel|fax|mobile|zip|postcode|code|id|iban|isbn|ssn|ein|tin|sku|account'
    || '|(account|acct|a/c|card|phone|tax|vat|id|invoice|order|part|cheque|check|policy|passport'
    || '|registration|reference|ref)\.? ?(no|number|#))'
    || '|(^|[ /])(телефон|тел|факс|инн|кпп|огрн|огрнип|бик|снилс|кбк|окпо|октмо|оквэд2?|окпд ?2?'
    || '|артикул|сч[её]т|[рк]/с|(номер|№) (сч[её]та|телефона|карты|договора))|(^|/)код( [^/]*)?'
);
create macro gives_code(text) as names_code(regexp_extract(text, '^(.+?)[ :：]*\d[\d -]{7,}$', 1));
create macro names_numbering(name) as name_ends_in(
    name,
    '[序编项目]号|条款号?|章节号?|第.章[)）]?|附注'
    || '|^(no\.|#|№|s/n|clause|section|notes?( no| ref)?|пункт|номер|прим|примечание|пояснени[ея])|п/п'
    || '|((^|/)exhibit|^page) ?(no|number)?|\bsymbol'
);
create macro heads_serials(text) as
    regexp_full_match(text, '序\s*号|№(\s*п[/.]\s*п\.?)?|(?i:no\.|s/n)|#');
create macro names_year(name) as
    name_ends_in(name, '(^|/)((fiscal |reference )?year|(maturity|due)( date)?|maturities|年[份度]|год)');
-- Unlike "Pay date" or "Year built", such a column gives the period of the figures beside it.
create macro names_period(name) as name_ends_in(
    name,
    '(^|/)((fiscal |calendar |reference |reporting |transaction )?(year|date|period)|年[份度]|(交易)?日期'
    || '|год|период|дата( операции)?)'
);
create macro names_indicator(name) as
    name_ends_in(name, '(^|/)((indicator|series|variable)( name)?|指标(名称)?|показатель)');
create macro names_date(name) as
    name_ends_in(name, '日期|年月|\bdate|^date of .*|(^|/)дата( [^/]*)?')
    and not name_ends_in(name, '\bto.date');
create macro names_money(name) as coalesce(regexp_matches(
    lower(name), '[额价费元]|预算|收入|amount|balance|price|cost|value|сумм|цена|стоимост|руб'
), false);
create macro names_amount(name) as
    names_money(name) or regexp_matches(lower(name), '量|total') is true;
create macro names_quantity(name) as
    regexp_matches(lower(name), '量|quantity|qty|кол-во|количеств');
-- A column whose figures are not meant to be added.
create macro names_ratio(column_name) as regexp_matches(
    regexp_replace(lower(column_name), 'except [^)/]*', '', 'g'),
    '[%％率比均]|单价|价格|增[幅速]|序号|编号|代码|年[份度限]$|期限|每|指数|系数|№|^no\.?$|^#$'
    || '|\b(rates?|ratio|average|avg|mean|median|per|percent\w*|price|index|margin|m(ax|in)(imum)?'
    || '|code|id)\b|(^|/)year$|средн|цена|доля|удельн|темп|ставк|процент|код'
);

-- Digits that no one prints as a quantity: a leading zero, a mobile number, a long account.
create macro has_leading_zero(plain) as regexp_matches(plain, '^0\d[\d ]*$');
create macro looks_like_code(plain) as
    regexp_full_match(plain, '1[3-9]\d{9}|[78][3489]\d{9}|\d{13,}|\+(\d ?){10,}');

-- Sets of small numbers as bits, which cost far less to aggregate than lists.
create macro length_bit(numeral) as 1::bigint << least(strlen(numeral), 62);
create macro has_subclause(subclauses, n) as subclauses >> n & 1 = 1;

-- Prose that holds a number whose decimal mark can only be `mark`: 0.25, 1,200.50, 1,200,000, 2.5%.
create macro shows_mark(text, mark, other) as regexp_matches(
    text,
    '(^|[^\d.,])(0' || mark || '\d+|\d{1,3}(' || other || '\d{3})+(' || mark || '\d+|' || other
        || '\d{3})|' || lexicon_currency() || ' ?\d+' || mark || '\d\d?|\d+' || mark || '\d\d? ?'
        || '(%|' || unit_pattern() || '))($|[\s;:)]|[.,]($|\s))'
);
create macro implies_thousands_comma(text) as regexp_matches(lower(text), lexicon_thousands_comma());
