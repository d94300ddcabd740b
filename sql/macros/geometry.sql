-- The tolerances, words and small functions that the score and link stages share.

-- Points by which two edges may differ and still be one; the gap of a double rule.
create macro edge_slack() as 3.5;
create macro is_near(a, b) as abs(a - b) <= edge_slack();
-- Points by which something may overlap a part and still lie above or below it.
create macro overlap_slack() as 2;

-- Columns by their text (see text_extents.sql), where `b` is printed `shift` points to the right of `a`.
-- A negative overlap is a distance.
create macro ink_overlap(a, b, shift) as least(a.x1, b.x1 - shift) - greatest(a.x0, b.x0 - shift);
create macro nearest_ink(extents, b, shift) as
    list_max([{overlap: ink_overlap(a, b, shift), ink: a} for a in extents]).ink;
-- How many lower columns share a left end, a right end or a middle with an upper one.
create macro count_flush(upper_inks, lower_inks, shift) as len([
    b for b in lower_inks if list_bool_or([
        is_near(a.x0, b.x0 - shift) or is_near(a.x1, b.x1 - shift)
        or is_near(a.x0 + a.x1, b.x0 + b.x1 - 2 * shift)
        for a in upper_inks
    ])
]);

-- The packed integers of engine/style.py, and the ids of jobs/stages/relations.py.
create macro font_size(style) as (style >> 28) / 2;
create macro is_bold(style) as style >> 24 & 1 = 1;
create macro has_top(borders) as borders & 1 > 0;
create macro has_right(borders) as borders & 2 > 0;
create macro has_bottom(borders) as borders & 4 > 0;
create macro has_left(borders) as borders & 8 > 0;
create macro is_named(is_table) as is_table > 1; -- by a person: see engine/extracted.py
create macro fragment_of(cell_id) as cell_id >> 20;
create macro table_key(doc_id, number) as doc_id::bigint << 32 | number; -- see numbering.py

-- Text without its spacing, for comparing cells that wrap differently.
create macro squeezed(text) as replace(replace(text, ' ', ''), chr(10), '');

-- The sorted letters of two headers: the same digits, and at most one letter in twenty misread.
create macro read_alike(a, b) as if(
    abs(strlen(a) - strlen(b)) <= strlen(a) / 20
    and regexp_extract(a, '^\d*') = regexp_extract(b, '^\d*'),
    a = b or levenshtein(a, b) <= strlen(a) / 20,
    false
);

create macro is_figure(text) as regexp_full_match(text, '[-−+(（¥$€£]?\d[\d,. ]*[%)）]?');
create macro is_year_or_date(text) as regexp_full_match(text, '(\d\d?\.\d\d\.)?(19|20)\d\d');
-- Digits and no letters: a figure, a date, a range or a code.
create macro is_numeric(text) as regexp_full_match(text, '\PL*\d\PL*');
-- Alike but for their digits, as codes or figures of one pattern are.
create macro same_shape(a, b) as if(
    strlen(a) = strlen(b),
    regexp_replace(a, '\d', '0', 'g') = regexp_replace(b, '\d', '0', 'g'),
    false
);
create macro serial_of(text) as
    try_cast(regexp_extract(text, '^[(（]?(\d{1,6})[.)）、]?$', 1) as integer);

-- Text that opens with a capital, and goes on overleaf without one.
create macro runs_on(before, after) as
    regexp_matches(before, '^\PL*\p{Lu}') and regexp_matches(after, '^\p{Ll}');

create macro is_page_number(text) as regexp_full_match(
    lower(squeezed(text)),
    '[-—–·(\[]*(第|page|p\.|стр\.?|страница|лист)?(\d{1,5}|[ivx]{1,6})页?[,，]?'
    || '((/|of|из|/?共)\d{1,5}页?)?[-—–·)\]]*'
);
create macro holds_page_number(text) as regexp_matches(text, '(?i)page \d+ of \d+|第\s*\d+\s*页');

-- As a mark, not as a word in a sentence.
create macro says_continued(text) as regexp_matches(
    lower(text),
    '(^|[^持继连手后陆延])续\s*上?\s*表|[接续承]上页|[(（]\s*续\s*(前|完|\d*|[一二三四五])\s*[)）]'
    || '|[转接]下页|\bcontinued\s*($|[)\]…:]|(from|on)\b.*\bpage|overleaf)|^\W*continued\W*$'
    || '|\bcont''?d\b|\(cont\.?\)|^table\b.*\bcontinued\b'
    || '|(продолжение|окончание)\s*(табл|прил|$|\))'
);

create macro is_caption(text) as regexp_matches(
    lower(text),
    '^(附?表\s*[\d一二三四五六七八九十a-z]|table\s+[\divxa-z]+\b|таблица\s|табл\.|exhibit\s)'
);

create macro states_unit(text) as regexp_matches(
    lower(text),
    '单位\s*[:：]|\bin (thousands|millions|billions)\b|(тыс|млн|млрд)\.?\s*(руб|долл|чел|тонн)'
);
