-- A row of figures, with its labels. Rows that follow each other and say the same of their units
-- and periods are one `run`, named for its first row, so that a long list is worked out once.
with steps as (
    select table_id, panel, row, unnest(row_path) as text, generate_subscripts(row_path, 1) as step,
        len(row_path) as n_steps
    from row_labels
    semi join (
        select text as row_label from stated_units union select text from stated_periods
    ) using (row_label)
    union all
    select table_id, panel, row, unnest(row_path), generate_subscripts(row_path, 1), len(row_path)
    from row_labels
    where len(row_path) > 1
),

worded as (
    select table_id, panel, row, bit_or(hash(text, step = n_steps)) as words
    from steps
    where text in (select text from stated_units union select text from stated_periods)
    group by table_id, panel, row
),

compared as (
    select
        *,
        hash(marks, own_unit, words) as statement,
        statement is distinct from lag(statement) over own as opens_run
    from row_labels
    left join worded using (table_id, panel, row)
    window own as (partition by table_id, panel order by row)
)

select
    doc_id, table_id, row, panel as first_col, last_col, row_label, row_path, own_unit, date,
    max(row) filter (opens_run) over (partition by table_id, panel order by row) as run
from compared
