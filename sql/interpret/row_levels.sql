-- A row of a table that has sections, indents or numbering, with its level. A row holds those after
-- it that have a higher level. Indents count most, then numbering, then sections.
with first_cells as (
    select table_id, text, depth from named_cells where col = 0 and not is_header
),

numbered_tables as (
    select distinct table_id
    from first_cells
    where regexp_matches(text, '^[(（]?[一二三四五六七八九十]+[、)）]')
),

nested_tables as (
    select table_id from marked_rows where row_kind = 'section'
    union
    from numbered_tables
    union
    select table_id from group_rows
    union
    select table_id from first_cells where depth > 0 or says_of_which(text)
),

labels as (
    select
        doc_id, table_id, row, text, coalesce(grouped.depth, cell.depth, 0) as depth,
        coalesce(row_kind, 'body') as row_kind,
        coalesce(row_kind = 'section', false) as is_section,
        coalesce(row_kind like '%total', false) as is_total,
        numbered_tables.table_id is not null as is_numbered
    from (from named_cells where col = 0 and not is_header) as cell
    semi join nested_tables using (table_id)
    left join numbered_tables using (table_id)
    left join (from row_depths semi join group_rows using (table_id)) as grouped using (table_id, row)
    -- A group above its members holds them, as a body row does.
    left join (
        from marked_rows anti join (from group_rows where not is_below) using (table_id, row)
    ) using (doc_id, table_id, row)
),

sectioned as (
    select
        *,
        is_section and lead(depth) over own <= depth as is_flat,
        -- "Assets" stands over "Current assets:".
        is_flat and lead(is_section) over own as is_over_section,
        count_if(is_section) over own as section,
        lag(if(is_total, text, null)) over own as total_above
    from labels
    window own as (partition by table_id order by row)
),

placed as (
    select
        *,
        -- A section that does not indent its rows ends with its first total.
        first(is_flat) over part and section > 0
        and count_if(is_total) over part = is_total::integer as is_in_flat_section,
        lag(is_over_section, 1, false) over own as is_under_section,
        last(if(is_over_section, text, null) ignore nulls) over own as outer_label
    from sectioned
    window own as (partition by table_id order by row),
        part as (partition by table_id, section order by row)
)

select
    doc_id, table_id, row, one_line(text) as label, row_kind,
    100 * depth + 10 * case
        when says_of_which(text) then 5
        when not is_numbered then 0
        when row_kind = 'total' and is_plain_total(text) then 1
        else numbering_rank(text)
    end + case
        when is_over_section then 0
        -- "ASSETS" ends at "LIABILITIES", and after "Total assets".
        when is_section and is_in_capitals(text) and is_in_capitals(outer_label)
            and not is_under_section then 0
        when is_section and total_above is not null
            and is_plain_total(replace(bare_label(total_above), bare_label(outer_label), '')) then 0
        when is_section or not is_in_flat_section then 1
        else 2
    end as level
from placed
where text <> ''
