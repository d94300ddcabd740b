-- Recognise captions, continuation marks, units, totals and page numbers by their words.
-- Each lexicon_KEY() is a pattern that jobs/stages/steps.py makes from engine/lexicon.toml.

-- Starts with a caption's label. Where no space can follow the word, a number must.
create macro is_caption(text) as regexp_matches(
    lower(text),
    '^(' || lexicon_spaced_caption() || '\s|' || lexicon_abbreviated_caption() || '|'
    || lexicon_unspaced_caption() || '\s*[\d一二三四五六七八九十a-z])'
);

-- A heading or a label in lower case, without the raised marks of its footnotes.
create macro plain_wording(text) as lower(regexp_replace(one_line(text), ' ?⁽[^⁾]*⁾', '', 'g'));

create macro says_continued(text) as regexp_matches(lower(text), lexicon_continued());

create macro is_last_syllable(text) as regexp_full_match(lower(text), lexicon_last_syllable());

create macro may_state_scale(text) as regexp_matches(text, '(?i)' || lexicon_statement_cue());
create macro unit_label_pattern() as lexicon_unit_label() || '\s*[:：]';
create macro states_unit(text) as
    regexp_matches(lower(text), unit_label_pattern() || '|' || lexicon_unit_line());
-- The name of an organisation may also follow 单位, so only listed units count.
create macro unit_of(text) as regexp_extract(
    text,
    unit_label_pattern() || '\s*(?:人民币[\s/]*)?(' || lexicon_labelled_unit() || ')(?:$|[^一-龥]|币种)',
    1
) || regexp_extract(text, '(?i)' || lexicon_table_unit());

-- What may stand between a caption and its table: a unit, a date, or boxes to tick.
create macro is_remark(text) as regexp_matches(
    lower(text),
    '^[□√☑]|^[^表]*' || unit_label_pattern() || '|^[\d\s年月日—-]+$|^[(（]?' || lexicon_unit_opening()
);
create macro ends_sentence(text) as regexp_matches(text, '(^| )[a-zа-яё]{3,}\.$|.{30}:$|。$');
create macro ends_clause(text) as text[-1] in ('.', ':', ';', '。', '：', '；');
create macro holds_year(text) as regexp_matches(text, '\b(19|20)\d\d\b');
create macro is_title(text, stands_out) as
    length(text) <= 120 and text[-1] not in ('。', '；', '，', ';', ',', '.')
    and (
        stands_out or length(text) <= 32
        and regexp_matches(text, '^[(（]?[\d一二三四五六七八九十]+[)）、.．]|(表|清单)[:：]?$')
    );

-- Two cells that head their columns, and are not a form's label and value.
create macro read_as_headings(first, last) as
    regexp_matches(lower(first), '^(序\s*号|项\s*目|条款号?|类别|№.*|no\.?|#|item)$')
    or regexp_matches(last, '(名称|内容|关系|说明|要求|标准|描述|情况|依据|方法|原因|[金余]额|规定|事项)$');

-- A row's label without its number, spacing, closing colon and remarks in brackets.
create macro bare_label(text) as regexp_replace(
    lower(without_spaces(text)), '^[\d.一二三四五六七八九十]+[、.．)]|[(（][^)）]*[)）]|[:：*¹²³]', '', 'g'
);
create macro says_total(text) as regexp_matches(text, '(?i)' || lexicon_total_label());
create macro is_plain_total(text) as
    regexp_full_match(bare_label(text), lexicon_total() || '|' || lexicon_other_total());
create macro says_subtotal(text) as regexp_matches(text, '(?i)' || lexicon_subtotal());
create macro says_grand_total(text) as regexp_matches(text, '(?i)' || lexicon_grand_total());
-- "East" of "East Total".
create macro group_named_by(text) as
    regexp_extract(text, '(?i)^(.+) ' || lexicon_group_total() || '$', 1);
-- A dash, or a word that stands in for a missing figure.
create macro marks_no_figure(text) as
    regexp_full_match(lower(text), '[-–—.…/*: ]+|\(?' || lexicon_no_figure() || '\)?');
-- Statistics put a letter in brackets in its place.
create macro withholds_figure(text) as regexp_full_match(text, '\([A-Z]+\)');
create macro looks_like_section(text) as
    suffix(text, ':') or suffix(text, '：') or regexp_matches(text, '^[一二三四五六七八九十]+、');

-- A label that opens with some words, after any bullet or list number.
create macro label_opens_with(text, pattern) as
    regexp_matches(text, '(?i)^[-–—•·\s\d.、(（)）]*' || pattern);
create macro says_of_which(text) as label_opens_with(text, lexicon_of_which());
create macro says_less(text) as label_opens_with(text, lexicon_less());
create macro says_balance(text) as label_opens_with(text, lexicon_balance_label());
create macro may_be_name(text) as regexp_matches(text, lexicon_total_in_name());
create macro has_word(text) as regexp_matches(text, '(?i)[a-zа-я一-龥]{2}');
create macro is_in_capitals(text) as text = upper(text) and text <> lower(text);
-- Chinese lists nest as 一、 （一） 1. （1）. A row without a number stands level with 1.
create macro numbering_rank(text) as case
    when regexp_matches(text, '^[一二三四五六七八九十]+、') then 1
    when regexp_matches(text, '^[(（][一二三四五六七八九十]+[)）]') then 2
    when regexp_matches(text, '^[(（]\d\d?[)）]') then 4
    else 3
end;

-- What a wrapped line's end stands for, where no model has judged it: nothing in Chinese.
create macro wrap_beside(letter) as
    if(letter between '、' and '鿿' or letter between '！' and '～', '', ' ');

create macro is_page_number(text) as regexp_full_match(
    lower(without_spaces(text)),
    '[-—–·(\[]*(第|page|p\.|стр\.?|страница|лист)?(\d{1,5}|[ivx]{1,6})页?[,，]?'
    || '((/|of|из|/?共)\d{1,5}页?)?[-—–·)\]]*'
);
create macro holds_page_number(text) as regexp_matches(text, '(?i)page \d+ of \d+|第\s*\d+\s*页');

-- A comment or a brace.
create macro is_program_text(text) as regexp_matches(text, '^(#|//|/\*) \S|[{}],?$');

-- Opens a note under a table, with a word such as "Source:" or with a mark.
create macro labels_note(text) as regexp_matches(
    lower(text), '^[(（\[【]?' || lexicon_note() || '\s*[\d¹²³]*\s*([:：.．\]】]\s*(\D|$|\d[^\d.])|$)'
);
create macro marks_note(text) as
    regexp_matches(text, '^([*∗†‡§¹²³⁴-⁹⁽ᵃᵇᶜᵈᵉᶠᵍʰ①-⑳]|\((\d\d?|[a-zA-Z])\)|\d\) )');
create macro opens_note(text) as labels_note(text) or marks_note(text);
create macro labels_figure(text) as regexp_matches(lower(text), '^' || lexicon_figure() || '\.?\s*\d');

-- The kind of number that opens a heading, which must be in lower case.
create macro may_be_numbered(text) as regexp_matches(text, '(?i)' || lexicon_numbering());
create macro numbering_of(text) as lexicon_numberings_in(text);
create macro heads_front_matter(text) as regexp_full_match(without_spaces(text), lexicon_front_matter());
-- Of a text that opens as a caption does: "Table 3 shows ..." is a sentence about a table.
create macro speaks_of_table(text) as
    regexp_matches(text, '^\S+ [\w.-]+,? [a-zа-я]|^表[\d.\s-]+(所示|中|为|是|列出|给出)|。$');
create macro points_to_table(text) as regexp_matches(lower(text), lexicon_lead_in_cue());
create macro table_number_in(text) as
    regexp_extract(lower(text), lexicon_table_word() || '\s*([a-z]?\d+(?:[.-]\d+)*)', 1);
