-- A body row of a table. A merged cell fills every slot that it covers with its text. Its
-- value stands in the first that shows, so that sums count it once, and nowhere if it is struck out.
create view table_rows as
with merged as (
    select
        doc_id, table_id, row as first_row, col as first_col,
        unnest(range(row, row + row_span))::integer as row
    from cells
    where row_span > 1 and value is not null and sheet_row is not null
),

-- A workbook may hide the first rows of a merge.
first_shown as (
    select doc_id, table_id, first_row, first_col, min(row) as shown_row
    from (from cells where row_span = 1 and is_hidden is not true and sheet_row is not null)
    join merged using (doc_id, table_id, row)
    group by doc_id, table_id, first_row, first_col
),

slots as (
    select *, unnest(range(first_col, first_col + col_span)) as col
    from (
        select
            doc_id, table_id, text, value, is_struck, is_hidden, row_kind, page, row_span, col_span,
            col as first_col,
            row as first_row,
            unnest(range(row, row + row_span))::integer as row
        from cells
    )
    left join first_shown using (doc_id, table_id, first_row, first_col)
),

gathered as (
    select
        doc_id, table_id, row,
        max(page) as page,
        -- A cell that is merged with other rows may show in those.
        coalesce(bool_and(is_hidden) filter (row_span = 1), bool_and(is_hidden), false) as is_hidden,
        list_sort(list({
            col: col, text: text,
            value: case
                when row = coalesce(shown_row, first_row) and col = first_col
                    and is_struck is not true then value
            end
        })) as slots
    from slots
    group by doc_id, table_id, row
    having arg_max(row_kind, first_row) = 'body'
)

select
    doc_id, table_id, row, page,
    map(header, [slot.text for slot in slots]) as text,
    map(header, [slot.value for slot in slots]) as value,
    gathered.is_hidden
from gathered
join tables using (doc_id, table_id);
