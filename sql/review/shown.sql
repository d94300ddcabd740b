-- One row is a table on the review page, with the rows that start on its shown pages.
create temporary table shown as
with chosen as (
    from ranked order by rank limit $limit offset $skip
)

select
    chosen.*,
    coalesce(min(row) filter (page in shown_pages), 0) as first_row,
    least(coalesce(max(row) filter (page in shown_pages) + 1, 0), first_row + $max_rows) as row_end
from cells
join chosen using (doc_id, table_id)
group by all
