-- A sheet's table that has no header, and goes on from a table of the sheets before it: each of
-- them ends a sheet and has the same kinds of column. `first_id` is the one with the header.
with described as (
    select
        doc_id, table_id, number, sheet, n_cols, header_rows,
        list(kind order by col) as kinds
    from (from grid_tables where sheet is not null)
    join headers using (doc_id, table_id)
    join column_kinds using (table_id)
    group by all
),

linked as (
    select
        *,
        header_rows = 0 and sheet <> lag(sheet) over own and n_cols = lag(n_cols) over own
            and kinds = lag(kinds) over own and list_has_any(kinds, ['figures', 'dates']) as goes_on
    from described
    window own as (partition by doc_id order by number)
)

select
    table_id,
    arg_max(table_id, number) filter (goes_on is not true)
        over (partition by doc_id order by number) as first_id
from linked
qualify goes_on
