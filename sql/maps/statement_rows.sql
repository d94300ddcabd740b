-- A row of a matched table, with its money and, unless it is a transaction, its words.
with amounts as (
    select
        source_path, source_sheet, source_table, source_row, source_page, source_sheet_row, number,
        skipped, fault,
        ({debit})::decimal(38, 10) as debit,
        ({credit})::decimal(38, 10) as credit,
        ({balance})::decimal(38, 10) as balance,
        skipped is null and fault is null as is_loaded
    from staged
    where skipped is distinct from 'continues the row above'
),

labels as (
    select table_id as source_table, row as source_row, string_agg(text, ' ' order by col) as label
    from cells
    semi join (
        from amounts where not is_loaded or coalesce(debit, credit) is null
    ) as others on table_id = others.source_table and row = others.source_row
    where value is null
    group by all
),

sides as (
    select
        table_id as source_table, row as source_row, abs(value) as figure,
        arg_max(upper(value_unit), col) as side
    from cells
    where upper(value_unit) in ('DR', 'CR')
    group by all
)

select
    doc_id, source_path, source_sheet, amounts.source_table, amounts.source_row, source_page,
    source_sheet_row, debit, credit, balance, side, is_loaded,
    if(skipped is null, fault, null) as fault,
    coalesce(label, '') as label
from amounts
join tables on table_id = amounts.source_table
left join labels using (source_table, source_row)
left join sides on sides.source_table = amounts.source_table
    and sides.source_row = amounts.source_row and figure = abs(balance)
-- A header may number its columns.
where skipped is distinct from 'header row' or greatest(abs(debit), abs(credit), abs(balance)) > n_cols
order by source_path, doc_id, source_sheet, amounts.number, amounts.source_row
