-- A table's folded text, with the question's name for a financial statement beside its own.
select * replace (
    regexp_replace(caption, $any_title, '\0 ' || $asked_title) as caption,
    regexp_replace(sections, $any_title, '\0 ' || $asked_title) as sections,
    regexp_replace(headings, $any_title, '\0 ' || $asked_title) as headings
)
from ({texts})
