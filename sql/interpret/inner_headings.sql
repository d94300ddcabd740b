-- A column of a table within a table, such as the criteria under each part of a tender's score. Its
-- header is the `inner_row`, which heads a numbered list, and its rows are those before `end_row`.
with numberings as materialized (
    select table_id, row, min(col) as first_col
    from cells
    where row_kind <> 'header' and value is null and strlen(text) < 16 and heads_serials(text)
    group by table_id, row
),

near as materialized (
    select table_id, row, col, row_span, col_span, row_kind, text, value
    from cells
    semi join numberings using (table_id)
),

-- A list ends where its numbers lose their column. Its sections and totals may span that.
stretches as (
    select
        *,
        max(row) filter (opens_stretch) over (partition by table_id, first_col order by row)
            as inner_row
    from (
        select
            table_id, first_col, row, row_span, row_kind, text,
            (heads_serials(text) or row_kind = 'body' and (col, col_span) is distinct from lag(
                if(row_kind = 'body', (col, col_span), null) ignore nulls
            ) over (partition by table_id, first_col order by row)) as opens_stretch
        from near
        join (select distinct table_id, first_col from numberings) using (table_id)
        where first_col between col and col + col_span - 1
    )
),

lists as materialized (
    select table_id, first_col, inner_row, max(row + row_span) as end_row
    from stretches
    semi join (select table_id, first_col, row as inner_row from numberings)
        using (table_id, first_col, inner_row)
    group by all
    having serial_of(arg_min(text, row) filter (row > inner_row and row_kind = 'body')) = 1
),

headings as (
    select
        table_id, inner_row, end_row, one_line(text) as heading, value,
        unnest(range(col, col + col_span))::integer as col
    from (select *, row as inner_row from near)
    join lists using (table_id, inner_row)
    where col >= first_col and text <> ''
),

-- The table's own header may be printed again.
new_headers as (
    select table_id, inner_row, end_row
    from headings
    join named_columns using (table_id, col)
    group by all
    having bool_or(heading not in column_path) and count(distinct heading) > 1
        and bool_and(strlen(heading) < 100 and (value is null or is_year_heading(heading)))
),

-- A cell on its left reaches down from the row that it belongs to.
owners as (
    select table_id, inner_row, one_line(arg_min(text, (-row, col))) as owner
    from near
    join (
        select table_id, row, col as left_col, unnest(range(row, row + row_span)) as inner_row
        from near
        where row_span > 1
    ) using (table_id, row)
    join lists using (table_id, inner_row)
    where left_col < first_col and (row < inner_row or col < first_col) and has_word(text)
    group by table_id, inner_row
)

select
    doc_id, table_id, inner_row, end_row, owner, col,
    coalesce(heading, column_name) as column_name,
    if(heading is null, column_path, [heading]) as column_path
from named_columns
join new_headers using (table_id)
left join (select table_id, inner_row, col, heading from headings) using (table_id, inner_row, col)
left join owners using (table_id, inner_row)
