-- An issue of a spreadsheet: error values in a table, or an encoding that was guessed.
select
    doc_id, table_id, min(row) as row, arg_min(col, (row, col)) as col, 'error_cell' as kind,
    'Cells that hold ' || text || ': ' || count(*) as detail
from (
    from sheet_cells
    where prefix(text, '#') and regexp_full_match(text, '#(N/A|[A-ZА-Я_/0]+[!?])')
)
join sheet_tables using (doc_id, block)
group by doc_id, table_id, text
union all
select
    doc_id, null, null, null, 'guessed_encoding',
    'Read as ' || encoding || '. If its letters look wrong, name its encoding with --encoding'
from sheets
where not regexp_matches(encoding, '^(ascii|utf)')
