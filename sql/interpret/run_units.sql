-- A column of a run of rows, with the scale and unit of its figures. The nearest statement holds:
-- the cell's, the row's, the column's, a section's, the table's.
with printed as (
    select
        table_id, row as run, col, value_unit, scale, currency, measure, unit,
        if(page is null, 0, shown_places(cells.text)) as places,
        places = 2 as has_cents,
        abs(value) < 1000 as is_small,
        page is null as is_in_sheet,
        is_stored_fraction(cells.text, stored_text) as is_fraction
    from cells
    semi join runs using (table_id, row)
    left join stated_units on stated_units.text = '(' || value_unit || ')'
    where value is not null
),

slots as materialized (
    select
        doc_id, table_id, run, first_col, col, n_rows, row_label, own_unit, column_path, printed,
        coalesce(row_path[-2], '') as parent,
        holds_money, has_money_column, is_small_column,
        if(by_column.col is null, inner_row, heading_row) as heading_row
    from runs
    join (
        select
            *, panel as first_col, is_small as is_small_column,
            names_money(column_path[-1]) as holds_money,
            bool_or(holds_money) over (partition by table_id, inner_row) as has_money_column
        from column_roles
        where role = 'figure'
    ) using (doc_id, table_id, inner_row, first_col)
    left join printed using (table_id, run, col)
    left join column_units as by_column using (table_id, heading_row, col)
),

currencies as (select table_id, min(printed.currency) as any_currency from slots group by table_id),

-- A table in roubles whose every label is like "Cement, t" lists what the goods cost. Among plain
-- items, such a row is a quantity.
mixed_tables as (
    select table_id, bool_or(unit is null) as has_plain_items
    from (from runs where row_kind = 'body')
    left join row_units using (table_id, run, first_col)
    group by table_id
),

cents as (
    select table_id, col, sum(n_rows * if(printed.has_cents, -1, 1)) > 0 as are_cents_rare
    from slots
    where printed.run is not null
    group by table_id, col
),

-- A $ or % that is printed on a first row holds for the bare figures under it. In a sheet, where
-- each cell has its format, no later row's does.
carried as (
    select
        *,
        max(run) filter (
            (printed.currency is not null or printed.measure = '%')
            and (is_first or not printed.is_in_sheet)
        ) over downward as marked_run,
        arg_max({places: printed.places, parent: parent}, run) filter (
            printed.currency is not null or is_first and printed.value_unit is null
        ) over downward as last_amount
    from (
        select *, run = min(printed.run) over (partition by table_id, col) as is_first from slots
    )
    window downward as (partition by table_id, col order by run)
),

measured as (
    select
        carried.*, any_currency, are_cents_rare, by_row, by_column, marked, stated,
        by_row.unit is not null and by_row.currency is null and not holds_money and case
            when names_quantity(column_path[-1]) then true
            -- A column of units speaks for the quantities, and not for the prices beside them.
            when own_unit is not null then not has_money_column and by_column.currency is null
            else coalesce(by_column.currency, stated.own_currency) is null or by_row.is_own_scale
                or has_plain_items
        end as has_row_unit,
        case
            when printed.measure = '%' then '%'
            when printed.value_unit is not null and printed.currency is null then 'own'
            when printed.currency is null and '%' in (by_column.measure, by_row.measure) then '%'
            when by_column.measure = 'per share' then 'per share'
            when by_row.measure = 'per share' and (
                printed.has_cents or printed.run is null or not are_cents_rare
                or by_row.names_price and (printed.places > 0 and printed.is_small or has_row_unit)
                and table_id not in (select table_id from column_units where measure = 'per share')
            ) then 'per share'
            when printed.currency is not null then 'money'
            when by_column.measure in ('shares', 'other') then by_column.measure
            when by_column.unit is not null and by_column.currency is null
                and (by_row.currency is null or not by_row.is_own_scale) then 'headed'
            when by_row.measure = 'shares' and by_column.currency is null then 'shares'
            when by_row.measure = 'other' and not (holds_money and by_column.currency is not null)
                or has_row_unit then 'other'
            when stated.is_in_percent and coalesce(by_column.scale, by_row.scale) is null
                and by_column.currency is null and marked.currency is null
                then if(is_small_column, '%', 'unknown')
            when marked.measure is distinct from '%' or by_column.scale is not null
                or by_row.scale is not null then 'money'
            when not printed.is_small then 'money'
            when last_amount is null then if(marked.has_cents = printed.has_cents, '%', 'money')
            -- A margin among amounts says nothing of the amounts below it.
            when marked.places <> printed.places then 'money'
            when last_amount.places <> printed.places then '%'
            when parent = marked_parent and parent <> last_amount.parent then '%'
            when names_ratio(marked_label) and not names_ratio(row_label) then 'money'
            else 'unknown'
        end as measure,
        coalesce(
            printed.scale, if(by_row.is_own_scale, by_row.scale, null), by_column.scale, by_row.scale
        ) as near_scale
    from carried
    join currencies using (table_id)
    left join mixed_tables using (table_id)
    join table_units as stated using (table_id)
    left join (
        select
            table_id, col, run as marked_run, printed as marked, row_label as marked_label,
            parent as marked_parent
        from slots
    ) using (table_id, col, marked_run)
    left join cents using (table_id, col)
    left join row_units as by_row using (table_id, run, first_col)
    left join column_units as by_column using (table_id, heading_row, col)
),

scaled as (
    select
        doc_id, table_id, run, col,
        case
            when measure = '%' then if(printed.is_fraction, 1, 0.01)
            when measure = 'unknown' then null
            when measure = 'headed' then coalesce(near_scale, 1)
            when measure in ('own', 'per share') then coalesce(printed.scale, 1)
            when measure = 'shares' then coalesce(
                by_row.share_scale, by_column.share_scale, near_scale, stated.share_scale
            )
            -- A scale that comes with a currency is that of the money.
            when measure = 'other' then case
                when by_row.is_own_scale or by_column.currency is null and near_scale is not null
                    then near_scale
                when coalesce(by_column.scale, stated.scale, 1) = 1 then 1
                -- The scale of a table of nothing but counts can only be theirs.
                when stated.currency is null and not stated.is_inherited
                    and bool_and(measure = 'other') over (partition by table_id) then stated.scale
                when has_row_unit and printed.places = 0 and strlen(by_row.unit) > 1
                    and coalesce(by_column.currency, stated.currency) is not null then 1
            end
            when near_scale is not null then near_scale
            -- Cents among whole millions are a price that nothing has named.
            when printed.has_cents and stated.scale > 1 and (are_cents_rare or stated.is_inherited)
                then null
            -- With no heading, a column may as well hold percentages.
            when stated.is_inherited and column_path = [] and marked.currency is null then null
            else stated.scale
        end::decimal(18, 4) as scale,
        case
            when measure in ('%', 'shares') then measure
            when measure = 'unknown' then null
            when measure = 'own' then coalesce(printed.unit, by_column.currency, stated.currency)
            when measure in ('headed', 'other') then coalesce(
                by_column.unit, by_row.unit, if(has_letters(own_unit), own_unit, null)
            )
            when measure = 'per share' and has_row_unit then by_row.unit
            else coalesce(
                printed.currency, if(measure = 'per share', by_row.currency, null),
                by_column.currency, by_row.currency, stated.currency, marked.currency,
                if(stated.scale > 1, any_currency, null)
            )
        end as named_unit,
        [by_row.currency, by_column.currency, stated.dollar] as near_currencies
    from measured
)

select
    doc_id, table_id, run, col, scale,
    if(named_unit = '$', coalesce([code for code in near_currencies if code like '%D'][1], '$'), named_unit)
        as unit
from scaled
