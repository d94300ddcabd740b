-- A column of a run of rows, with the scale and unit of its figures. The nearest statement holds:
-- the cell's, the row's, the column's, a section's, the table's.
with by_row as (
    select
        table_id, run, first_col,
        arg_max(scale, step) as scale,
        arg_max(share_scale, step) as share_scale,
        arg_max(currency, step) filter (scale is not null) as currency,
        arg_max(unit, step) filter (step >= n_steps) as unit,
        arg_max(measure, step) as measure,
        max(step) filter (scale is not null) >= any_value(n_steps) as is_own_scale
    from (
        select
            table_id, run, first_col, len(row_path) as n_steps,
            unnest(row_path || ['(' || own_unit || ')']) as text,
            unnest(range(1, len(row_path) + 2)) as step
        from runs
    )
    join stated_units using (text)
    group by table_id, run, first_col
),

by_column as (
    select
        table_id, col,
        arg_max(scale, step) as scale,
        arg_max(share_scale, step) as share_scale,
        arg_max(currency, step) as currency,
        arg_max(unit, step) as unit,
        arg_max(measure, step) as measure
    from (
        select
            table_id, col, unnest(column_path) as text, generate_subscripts(column_path, 1) as step
        from column_roles
        union all
        select table_id, col, note, len(column_path) + 1
        from column_roles
        join (select table_id, unnest(notes) as note from table_notes) using (table_id)
        where is_scale_note(note) and contains(array_to_string(column_path, ''), raised_mark(note))
    )
    join stated_units using (text)
    group by table_id, col
),

printed as (
    select
        table_id, row as run, col, value_unit, scale, currency, measure, unit,
        page is not null and has_cents(cells.text) as has_cents,
        is_stored_fraction(cells.text, stored_text) as is_fraction
    from cells
    semi join runs using (table_id, row)
    left join stated_units on stated_units.text = '(' || value_unit || ')'
    where value is not null
),

slots as materialized (
    select doc_id, table_id, run, first_col, col, n_rows, own_unit, printed
    from runs
    join (select *, panel as first_col from column_roles where role = 'figure')
        using (doc_id, table_id, first_col)
    left join printed using (table_id, run, col)
),

currencies as (select table_id, min(printed.currency) as any_currency from slots group by table_id),

cents as (
    select table_id, col, sum(n_rows * if(printed.has_cents, -1, 1)) > 0 as are_cents_rare
    from slots
    where printed.run is not null
    group by table_id, col
),

-- A $ or % that is printed on a first row holds for the bare figures under it.
carried as (
    select
        *,
        max(run) filter (printed.currency is not null or printed.measure = '%')
            over (partition by table_id, col order by run) as marked_run
    from slots
),

measured as (
    select
        carried.*, column_path, any_currency, are_cents_rare, by_row, by_column, marked,
        case
            when printed.measure = '%' then '%'
            when printed.value_unit is not null and printed.currency is null then 'own'
            when printed.currency is null and '%' in (by_column.measure, by_row.measure) then '%'
            when by_column.measure = 'per share' then 'per share'
            when by_row.measure = 'per share'
                and (printed.has_cents or printed.run is null or not are_cents_rare)
                then 'per share'
            when printed.currency is not null then 'money'
            when by_column.measure in ('shares', 'other') then by_column.measure
            when by_column.unit is not null and by_column.currency is null then 'headed'
            when by_row.measure in ('shares', 'other') and by_column.currency is null
                then by_row.measure
            when marked.measure = '%' and marked.has_cents = printed.has_cents
                and by_column.scale is null and by_row.scale is null then '%'
            else 'money'
        end as measure,
        coalesce(
            printed.scale, if(by_row.is_own_scale, by_row.scale, null), by_column.scale, by_row.scale
        ) as near_scale
    from carried
    join (select table_id, col, column_path from column_roles) using (table_id, col)
    join currencies using (table_id)
    left join (select table_id, col, run as marked_run, printed as marked from printed)
        using (table_id, col, marked_run)
    left join cents using (table_id, col)
    left join by_row using (table_id, run, first_col)
    left join by_column using (table_id, col)
)

select
    doc_id, table_id, run, col,
    case
        when measure = '%' then if(printed.is_fraction, 1, 0.01)
        when measure = 'headed' then coalesce(near_scale, 1)
        when measure in ('own', 'per share') then coalesce(printed.scale, 1)
        when measure = 'shares' then coalesce(
            by_row.share_scale, by_column.share_scale, near_scale, stated.share_scale
        )
        when measure = 'other' then coalesce(near_scale, if(stated.scale > 1, null, 1))
        when near_scale is not null then near_scale
        -- Cents among whole millions are a price that nothing has named.
        when printed.has_cents and stated.scale > 1 and (are_cents_rare or stated.is_inherited)
            then null
        -- With no heading, a column may as well hold percentages.
        when stated.is_inherited and column_path = [] and marked.currency is null then null
        else stated.scale
    end::decimal(18, 4) as scale,
    case
        when measure = '%' then '%'
        when measure = 'own' then coalesce(printed.unit, by_column.currency, stated.currency)
        when measure = 'shares' then 'shares'
        when measure in ('headed', 'other') then coalesce(by_column.unit, by_row.unit, own_unit)
        else coalesce(
            if(printed.value_unit = '$' and stated.currency like '%D', stated.currency, null),
            printed.currency, by_column.currency, by_row.currency, stated.currency,
            marked.currency, if(stated.scale > 1, any_currency, null),
            if(names_amount(column_path[-1]), null, by_row.unit)
        )
    end as unit
from measured
left join table_units as stated using (table_id)
