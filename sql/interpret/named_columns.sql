-- A column, named for the headings above it. No two names in a table are alike, whatever the case.
with paths as (
    select table_id as first_id, col, list_sort(list({row: row, heading: heading})) as path
    from column_headings
    group by table_id, col
),

columns as (
    select
        doc_id, table_id, coalesce(first_id, table_id) as first_id,
        unnest(range(n_cols))::integer as col
    from grid_tables
    left join continued_tables using (table_id)
),

plain as (
    select
        doc_id, table_id, col,
        [step.heading for step in path] as headings,
        coalesce(array_to_string(headings, '/'), 'column_' || (col + 1)) as name,
        lower(name) as folded
    from columns
    left join paths using (first_id, col)
),

numbered as (
    select
        *,
        row_number() over (partition by table_id, folded order by col) as nth,
        if(nth = 1, '', '_' || nth) as suffix
    from plain
),

clashes as (
    select table_id, count(distinct folded || suffix) < count(*) as has_clash
    from numbered
    group by table_id
)

-- A numbered name may be printed too (a, a, a_2). Then every name takes its column's number.
select
    doc_id, table_id, col, name || if(has_clash, '_' || (col + 1), suffix) as column_name,
    coalesce(headings, []) as column_path
from numbered
join clashes using (table_id)
