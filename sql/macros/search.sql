-- Fold text for `tablemill find`. Temporary, so that a read-only catalog can have them too.

-- Lower-case words without accents or punctuation, with one space on each side of each. Every
-- ideograph is a word. Tabs part one cell from the next, and stay.
create temp macro folded(text) as regexp_replace(
    ' ' || regexp_replace(lower(strip_accents(text)), '[\t㐀-鿿]', ' \0 ', 'g') || ' ',
    '[^\t0-9a-zß-öø-ῼぁ-ヺー㐀-鿿가-힣０-９ａ-ｚ]{2,}|[^\t0-9a-zß-öø-ῼぁ-ヺー㐀-鿿가-힣０-９ａ-ｚ ]', ' ', 'g'
);

-- The same with a tab at each end, so that a search can ask for a whole cell.
create temp macro folded_cells(text) as folded(concat(chr(9), text, chr(9)));
