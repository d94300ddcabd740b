-- Fold text for `tablemill find`. Temporary, so that a read-only catalog can have them too.

-- A gap is a run of anything but letters, digits and tabs. One space is left alone, to save time.
create temp macro closed_gaps(text) as regexp_replace(
    replace(replace(text, ',', ' '), '.', ' '), -- far quicker than a match for each
    '[^\t0-9a-zß-öø-ῼぁ-ヺー㐀-鿿가-힣０-９ａ-ｚ]{2,}|[^\t0-9a-zß-öø-ῼぁ-ヺー㐀-鿿가-힣０-９ａ-ｚ ]', ' ', 'g'
);

-- Chinese is one word however it was spaced, and is parted from the letters and digits beside it.
create temp macro chinese_words(text) as
    regexp_replace(text, ' ?([㐀-鿿]+) ?', '<\1>', 'g')
    .replace('><', '').replace('<', ' ').replace('>', ' ');

-- Lower-case words without accents or punctuation, with one space on each side of each.
create temp macro folded(text) as
    chinese_words(closed_gaps(' ' || lower(strip_accents(text)) || ' '));

-- A tab stands on each side of each cell, so that a search can ask for a whole one.
create temp macro cell_edge() as ' ' || chr(9) || ' ';
create temp macro between_edges(words) as concat(' ', chr(9), coalesce(words, ' '), chr(9), ' ');
