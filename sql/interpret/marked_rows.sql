-- A row below the header that is not an ordinary one: a section's title, a subtotal, a total,
-- or the header over again.
with ranked as (
    -- A total is a subtotal if it says so, or if a total of a higher rank follows it.
    select
        *,
        case
            when kind = 'section' then 0
            when says_subtotal(text) then 1
            when says_grand_total(text) then 4
            when is_plain_total(text) then 3
            else 2
        end as rank,
        max(rank) over (partition by table_id order by row desc) as highest_rank
    from (from total_rows union all from labelled_rows where kind = 'section')
),

headings as (
    select
        doc_id, table_id, header_rows, row as header_row, col, text,
        count(*) over (partition by table_id, row) as n_headings
    from (from grid_cells where row < max_header_rows() and text <> '')
    join headers using (doc_id, table_id)
    where row < header_rows
),

repeats as (
    select doc_id, table_id, row
    from grid_cells
    join headings using (doc_id, table_id, col, text)
    where row >= header_rows
    group by doc_id, table_id, row, header_row, n_headings
    having count(*) = n_headings and n_headings > 1 and not bool_and(is_numeric(text))
    -- Lower tiers count only beneath the top one.
    qualify bool_or(min(col) = 0) over (partition by table_id, row - header_row)
),

marks as (
    select
        doc_id, table_id,
        unnest(range(row, row + row_span))::integer as row,
        if(rank = 1 or rank between 2 and highest_rank - 1, 'subtotal', kind) as row_kind,
        text as label
    from ranked
    union all
    select doc_id, table_id, row, 'header', null from repeats
    union all
    select doc_id, table_id, row, 'subtotal', null from group_rows join headers using (table_id)
)

select doc_id, table_id, row, min(row_kind) as row_kind, min(label) as label
from marks
group by doc_id, table_id, row
