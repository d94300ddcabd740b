-- A whole table.
with names as (
    select doc_id, table_id, list(column_name order by col) as header
    from named_columns
    group by doc_id, table_id
)

select
    doc_id, table_id, number, pages, n_rows, n_cols, widths,
    header_rows, header, caption, unit, doubts.confidence, doubts.doubts, sheet, sheet_range, is_main,
    coalesce(section_path, []) as section_path, lead_in, coalesce(notes, []) as notes,
    false as is_checked
from grid_tables
join headers using (doc_id, table_id)
join names using (doc_id, table_id)
left join doubts using (table_id)
left join captions using (doc_id, table_id)
left join section_paths using (table_id)
left join lead_ins using (table_id)
left join table_notes using (table_id)
left join units using (doc_id, table_id)
order by doc_id, number
