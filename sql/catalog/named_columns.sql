-- A column, named for the headings above it. No two names in a table are alike, whatever the case.
with headings as (
    select
        doc_id, table_id, row,
        unnest(range(col, col + col_span))::integer as col,
        one_line(text) as heading
    from (from grid_cells where row < header_reach() and text <> '')
    join headers using (doc_id, table_id)
    join top_rows using (doc_id, table_id, row)
    where row < header_rows and not is_title and not numbers_columns
),

paths as (
    select doc_id, table_id, col, string_agg(heading, '/' order by row) as path
    from headings
    where heading <> ''
    group by doc_id, table_id, col
),

numbered as (
    select
        doc_id, table_id, col,
        coalesce(path, 'column_' || (col + 1)) as plain,
        row_number() over (partition by doc_id, table_id, lower(plain) order by col) as nth,
        if(nth = 1, plain, plain || '_' || nth) as name
    from (select doc_id, table_id, unnest(range(n_cols))::integer as col from grid_tables)
    left join paths using (doc_id, table_id, col)
)

select
    doc_id, table_id, col,
    -- A numbered name may be printed too (a, a, a_2). Then every name takes its column's number.
    if(count(distinct lower(name)) over own = count(*) over own, name, plain || '_' || (col + 1))
        as column_name
from numbered
window own as (partition by doc_id, table_id)
