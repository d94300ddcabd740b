-- One of the `chosen` tables, with a profile of its columns and a few of its rows.
with chosen_cells as not materialized (
    select
        table_id, row, col, row_span, row_kind, text,
        value is not null as is_number,
        date is not null as is_date,
        row < header_rows + $edge_rows or row >= n_rows - $edge_rows as is_at_edge
    from cells
    join chosen using (doc_id, table_id)
    where row >= header_rows and text <> ''
),

columns as (
    select
        table_id, col,
        sum(row_span) as n_filled,
        count(*) filter (not regexp_full_match(text, $dash)) as n_stated,
        count(*) filter (is_number) as n_numbers,
        count(*) filter (is_date) as n_dates,
        min_by(left(text, $n_characters), row, 6) as examples
    from chosen_cells
    where row_kind = 'body'
    group by table_id, col
),

notable_rows as (
    select
        table_id, row,
        min(row_kind) as kind,
        bool_or(is_at_edge) as is_at_edge,
        list({col: col, text: left(text, $n_characters)}) as texts
    from chosen_cells
    where is_at_edge or row_kind <> 'body'
    group by table_id, row
),

shown_rows as (
    select *, count(*) over (partition by table_id, kind) as n_of_kind
    from notable_rows
    qualify is_at_edge or row_number() over (partition by table_id, kind order by row) <= $edge_rows
),

column_lists as (select table_id, list(columns) as columns from columns group by table_id),
row_lists as (select table_id, list(shown_rows) as rows from shown_rows group by table_id)

select coalesce(columns, []), coalesce(rows, [])
from chosen
left join column_lists using (table_id)
left join row_lists using (table_id)
order by place
