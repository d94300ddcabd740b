-- One row is a table on the review page, with the rows that start on its shown pages.
create temporary table shown as
with chosen as (
    from ranked order by rank limit $limit offset $skip
),

placed as (
    select chosen.*, row, is_hidden, page in shown_pages or shown_pages = [] as is_shown
    from cells
    join chosen using (doc_id, table_id)
)

select
    doc_id,
    table_id,
    rank,
    shown_pages,
    -- An earlier release's rows have no marks, so any sheet's table may have some.
    bool_or(coalesce(is_hidden, shown_pages = [])) as has_hidden,
    greatest(min(row) filter (is_shown), $from_row) as first_row,
    least(coalesce(max(row) filter (is_shown) + 1, 0), first_row + $max_rows) as row_end
from placed
group by doc_id, table_id, rank, shown_pages
