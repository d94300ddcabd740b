-- The words and small functions by which tables are interpreted.

-- A header lies within this many rows of a table's top.
create macro header_reach() as 8;

-- Text on one line. Chinese needs no space where a line ended, or between spread characters.
create macro one_line(text) as trim(regexp_replace(
    regexp_replace(
        regexp_replace(text, '(\p{Han})\s+([\p{Han}（(])', '\1\2', 'g'),
        '(\p{Han})\s+([\p{Han}（(])', '\1\2', 'g' -- again, since matches cannot overlap
    ),
    '\s+', ' ', 'g'
));
