-- A text outside a statement's matched tables that may name a balance or a total, in reading
-- order. It labels `value`, or else it is a line with figures of its own.
with statements as (
    select distinct doc_id from tables where table_id in (select source_table from staged)
),

other_cells as (
    select
        doc_id, sheet, page, number, row, col, value, value_unit, column_name,
        last_value(if(value is null, nullif(text, ''), null) ignore nulls)
            over (partition by table_id, row order by col) as row_label,
        count(value) over (partition by table_id, col) as n_in_column
    from cells
    join tables using (doc_id, table_id)
    where doc_id in (from statements) and table_id not in (select source_table from staged)
),

figures as (
    select
        doc_id, sheet, page, row as line, col, value, upper(value_unit) as side,
        if(n_in_column = 1 and not regexp_matches(coalesce(row_label, ''), $label), column_name, row_label)
            as text
    from other_cells
    where value is not null
    union all by name
    select doc_id, page, y0 as line, text from extra_lines where doc_id in (from statements)
    union all by name
    select doc_id, sheet, sheet_row as line, sheet_col as col, key as text, value
    from key_values
    where doc_id in (from statements) and value is not null
    union all by name
    select doc_id, sheet, first_row as line, unnest(string_split(text, chr(10))) as text
    from blocks
    where doc_id in (from statements) and kind <> 'table'
)

select doc_id, sheet, text, value, side
from figures
where regexp_matches(text, $label)
order by doc_id, sheet, page, line, col, text
