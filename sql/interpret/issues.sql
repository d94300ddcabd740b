-- An issue: something in a table or near it that a person should check.
with in_cells as (
    select
        doc_id, table_id, row, col, 'wrong_total' as kind, printed, expected,
        column_name || ' prints ' || decimal_text(printed)
        || ' but adds up to ' || decimal_text(expected) as detail
    from wrong_totals
    union all
    select
        doc_id, table_id, row, col, if(serial > previous, 'serial_gap', 'serial_repeat'),
        serial, previous::bigint + 1, serial || ' follows ' || previous
    from serial_breaks
    union all
    select
        doc_id, table_id, row, 0, 'header_in_body', null, null, 'This row repeats the header'
    from marked_rows
    where row_kind = 'header'
    qualify lag(row) over (partition by table_id order by row) is distinct from row - 1
    union all
    select
        doc_id, table_id, min(row), arg_min(col, (row, col)), 'unreadable_text', null, null,
        'Cells with characters that could not be read: ' || count(*)
    from cells
    where contains(text, chr(65533))
    group by doc_id, table_id
    union all
    select
        doc_id, table_id, min(row), col, 'ambiguous_number', null, null,
        'Figures without a value, since their mark may part thousands or decimals: ' || count(*)
    from cell_values
    where is_ambiguous
    group by doc_id, table_id, col
),

located as (
    select doc_id, table_id, row, col, page, bbox
    from cells
    semi join in_cells using (doc_id, table_id, row, col)
),

found as (
    from in_cells
    left join located using (doc_id, table_id, row, col)
    union all by name
    from sheet_issues
    union all by name
    select *, 'doubtful_join' as kind from open_joins
    union all by name
    select *, 'stray_text' as kind from stray_text
    union all by name
    select
        doc_id, coalesce(to_table_id, from_table_id) as table_id, to_page as page,
        'doubtful_join' as kind,
        if(joined, 'Joined to page ', 'Not joined to page ') || from_page || ': '
        || array_to_string(reasons, '; ') as detail
    from page_links
    where abs(score - 0.5) < 0.2
)

select
    doc_id, table_id, kind, detail, row, col,
    printed::decimal(38, 10) as printed, expected::decimal(38, 10) as expected, page, bbox
from found
order by doc_id, page, table_id, row, col, kind, detail
