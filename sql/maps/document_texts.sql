-- A text that may state a document's period or a key's value. Tabs part the cells of a row.
with documents_asked as (select distinct doc_id from asked),

-- The body of a table that is asked about holds transactions, which state nothing of the document.
table_lines as (
    select doc_id, min(page) as page, string_agg(text, chr(9) order by col) as text, table_id, row
    from cells
    semi join documents_asked using (doc_id)
    where text <> '' and row < 30
        and (row_kind <> 'body' or table_id not in (select table_id from asked))
    group by doc_id, table_id, row
)

select doc_id, page, sheet, text
from (
    select doc_id, page, null as sheet, text, 1 as rank, y0 as place from lines
    union all
    select doc_id, null, sheet, key || ': ' || text, 2, sheet_row from key_values
    union all
    select doc_id, null, sheet, text, 3, block from blocks
    union all
    select doc_id, page, null, text, 4, y0 from extra_lines
    union all
    select doc_id, page, null, text, 5, row from table_lines
)
semi join documents_asked using (doc_id)
where text <> ''
order by doc_id, rank, place, text
