-- A cell that holds a number or a date. A quantity whose decimal mark stays unknown
-- `is_ambiguous`, and has no value.
with labelled_codes as (
    -- In a form, the name is to the left: 电话 | 88886666.
    select codes.table_id, codes.row, codes.col
    from named_cells as labels
    join (
        from number_cells where form in ('digits', 'long') and strlen(numeral) >= 6 and col > 0
    ) as codes
        on labels.table_id = codes.table_id and labels.row = codes.row
        and labels.col + labels.col_span = codes.col
    group by all
    having names_code(any_value(labels.text))  -- as a `where`, it would be tried on every cell
),

numbered_rows as (
    -- (1) (2) (3) across a row numbers the columns.
    select table_id, row
    from number_cells
    where form = 'label'
    group by all
    having count(*) > 1 and min(numeral::int) = 1
        and min(numeral::int - col) = max(numeral::int - col)
),

quantities as materialized (
    select
        doc_id, table_id, row, col, unit,
        coalesce(value, case column_mark when '.' then with_point when ',' then with_comma end)
            as value,
        with_point <> with_comma as has_two_readings
    from number_cells
    join number_columns using (table_id, col)
    left join numbered_rows using (table_id, row)
    anti join labelled_codes using (table_id, row, col)
    where (unit is not null or not holds_codes or form = 'amount' and holds_amounts) and case form
        when 'padded' then false
        when 'long' then holds_amounts
        when 'digits' then code_lengths & length_bit(numeral) = 0
            and not (is_numbering and strlen(numeral) >= 6)
        when 'clause' then not is_numbering
        when 'label' then has_negatives and numbered_rows.row is null
        when 'list' then not (has_lists or is_numbering)
        else true
    end
)

select
    doc_id, table_id, row, col, value, if(value is null, null, unit) as value_unit,
    null::date as date, value is null as is_ambiguous
from quantities
anti join cell_dates using (table_id, row, col)
where value is not null or has_two_readings
union all
select doc_id, table_id, row, col, null, null, date, false
from cell_dates
