-- One row is a shown table, with the part of it that is shown.
with followers as (
    -- A join names a page, and takes the first table on it.
    select table_id, lag(pages[-1]) over (partition by doc_id order by number) < pages[1] as can_join
    from tables
    semi join shown using (doc_id)
)

select tables.*, first_row, row_end, shown_pages, has_hidden, can_join
from tables
join shown using (doc_id, table_id)
join followers using (table_id)
order by rank
