-- A row of a table that has sections or indents, with its level. A row holds those after it that
-- have a higher level. Each step of indent counts for ten.
with nested_tables as (
    select table_id from marked_rows where row_kind = 'section'
    union
    select table_id from grid_cells where col = 0 and depth > 0
),

labels as (
    select
        doc_id, table_id, row, text, coalesce(depth, 0) as depth,
        coalesce(row_kind, 'body') as row_kind,
        coalesce(row_kind = 'section', false) as is_section
    from (from named_cells where col = 0 and not is_header)
    semi join nested_tables using (table_id)
    left join marked_rows using (doc_id, table_id, row)
),

sectioned as (
    select
        *,
        -- "Assets" stands over "Current assets:".
        is_section and lead(is_section) over own and lead(depth) over own <= depth as is_outer,
        is_section and lead(depth) over own <= depth as is_flat,
        count_if(is_section) over own as section
    from labels
    window own as (partition by table_id order by row)
),

-- A section that does not indent its rows ends with its first total.
placed as (
    select
        *,
        first(is_flat) over own and section > 0
        and count_if(row_kind like '%total') over own - (row_kind like '%total')::integer = 0
            as is_in_flat_section
    from sectioned
    window own as (partition by table_id, section order by row)
)

select
    doc_id, table_id, row, one_line(text) as label, row_kind,
    10 * depth + case
        when is_outer then 0
        when is_section or not is_in_flat_section then 1
        else 2
    end as level
from placed
where text <> ''
