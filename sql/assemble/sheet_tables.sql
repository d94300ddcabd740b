-- A block that is a table, as the interpret stage takes it.
select
    doc_id, block, table_key(doc_id, table_number) as table_id, table_number as number,
    []::integer[] as pages, n_rows, n_cols, widths, confidence, 0 as n_repeated,
    sheet, sheet_range, frozen_rows, defined_header_rows,
    sheets.is_hidden as is_sheet_hidden,
    row_number() over (partition by doc_id, sheet order by n_cells desc, block) = 1 as is_main
from blocks
join (select doc_id, sheet, is_hidden from sheets) as sheets using (doc_id, sheet)
where kind = 'table'
