-- A text that may speak for all of a table's figures. The lower its `distance`, the more it counts.
with own_headings as (
    select table_id, row, col, col_span, text
    from (from grid_cells where row < max_header_rows() and text <> '')
    join headers using (doc_id, table_id)
    where row < header_rows
),

-- Lines are read together, since a sentence runs over several.
above as (
    select table_id, string_agg(text, ' ' order by place) as text, max(place) as nearest, nth
    from (
        select
            *,
            count_if(ends_sentence(text) and place < -1) over upwards
            + max(page) over upwards - page as nth
        from nearby_lines
        where place < 0
        window upwards as (partition by table_id order by place desc)
    )
    group by table_id, nth
)

-- Its corner, a title across it, or a scale that is printed once among the headings.
select table_id, text, 0 as distance, col = 0 as may_date, true as is_title
from own_headings
where col = 0 or starts_with(text, '(') and col_span > 1 or labels_unit(text)
union all
select table_id, label, 0, false, false from lone_labels where row < 6 and label ^@ '('
union all
select table_id, text, -nearest, nth = 0, false from above
union all
select table_id, text, -place, true, true from sheet_lines
union all
select table_id, caption, 5, true, true from captions
