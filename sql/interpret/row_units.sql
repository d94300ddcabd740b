-- A run of rows whose label, sections or column of units say something of its units.
select
    table_id, run, first_col,
    arg_max(scale, step) as scale,
    arg_max(share_scale, step) as share_scale,
    arg_max(currency, step) filter (scale is not null or measure = 'per share') as currency,
    arg_max(unit, step) filter (step >= n_steps and not may_mark_footnote(unit)) as unit,
    arg_max(measure, step) as measure,
    bool_or(measure = 'per share' and step >= n_steps and not is_per_share_basis(text))
        as names_price,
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
