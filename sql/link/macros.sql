-- Words and small functions that the score and link stages share.

-- Text without its spacing, for comparing cells that wrap differently.
create macro squeezed(text) as replace(replace(text, ' ', ''), chr(10), '');

create macro font_size(style) as (style >> 28) / 2;
create macro is_bold(style) as style >> 24 & 1 = 1;
create macro fragment_of(cell_id) as cell_id >> 20;

create macro is_figure(text) as regexp_full_match(text, '[-−+(（¥$€£]?\d[\d,. ]*[%)）]?');
create macro serial_of(text) as
    try_cast(regexp_extract(text, '^[(（]?(\d{1,6})[.)）、]?$', 1) as integer);

create macro is_page_number(text) as regexp_full_match(
    lower(squeezed(text)),
    '[-—–·(\[]*(第|page|p\.|стр\.?|страница|лист)?(\d{1,5}|[ivx]{1,6})页?[,，]?'
    || '((/|of|из|/?共)\d{1,5}页?)?[-—–·)\]]*'
);

create macro says_continued(text) as regexp_matches(
    lower(text),
    '续\s*上?\s*表|[接续承]上页|[(（]续|[转接]下页|\bcontinued\b|\bcont''?d\b|\(cont\.?\)'
    || '|(продолжение|окончание)\s*(табл|прил|$|\))'
);

create macro is_caption(text) as regexp_matches(
    lower(text), '^(附?表\s*[\d一二三四五六七八九十a-z]|table\s+[\divxa-z]+\b|таблица\s|табл\.|exhibit\s)'
);

create macro states_unit(text) as regexp_matches(
    lower(text),
    '单位\s*[:：]|\bin (thousands|millions|billions)\b|(тыс|млн|млрд)\.?\s*(руб|долл|чел|тонн)'
);
