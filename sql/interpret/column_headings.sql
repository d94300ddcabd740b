-- A heading over one column. A group's heading is over all its columns, be it merged across them
-- or typed once with blanks beside it.
with slots as (
    select
        table_id, row, col_span, found_header_rows,
        unnest(range(col, col + col_span))::integer as col,
        nullif(one_line(text), '') as heading
    from (from grid_cells where row < max_header_rows())
    join (
        select table_id, row, found_header_rows
        from top_rows
        join headers using (doc_id, table_id)
        where row < header_rows
        -- A bar such as "Account No. 1612-7771" heads no columns, and nor does what is above it.
        qualify not (is_title or is_statement or numbers_columns) and not bool_or(
            names_account and row < header_rows - 1
        ) over (partition by table_id order by row desc)
    ) using (table_id, row)
),

stacked as (
    select
        *,
        first(heading ignore nulls) over (
            own order by row rows between 1 following and unbounded following
        ) as below,
        min(row) filter (heading is not null) over own as top_row
    from slots
    window own as (partition by table_id, col)
),

compared as (
    select
        *,
        count(*) over (partition by table_id, row, below) > 1 and below is not null as is_repeated,
        heading is not null and below is not null and col > 0
            and lead(heading) over across is not null as is_crowded,
        -- No group reaches under the next heading of a higher row, or past a column without its own.
        heading is not null or below is null or top_row < row
            or lag(below) over across is null as is_edge
    from stacked
    window across as (partition by table_id, row order by col)
),

-- The blanks of a row that has merges, or most of its headings side by side, are only blanks.
judged as (
    select
        *,
        found_header_rows is null and max(col_span) over own = 1
            and count_if(is_crowded) over own <= count(heading) over own / 3
            and bool_or(heading is not null and col > 0) over own as has_loose_groups,
        arg_min(below, col) filter (is_repeated) over own as first_repeated
    from compared
    window own as (partition by table_id, row)
),

-- Where the headings below repeat (Units, Cost, Units, Cost), each `round` of them is a group.
parted as (
    select
        *,
        count_if(is_edge) over across as stretch,
        coalesce(count_if(below = first_repeated) over across, 0) as round
    from judged
    window across as (partition by table_id, row order by col)
),

spread as (
    select
        table_id, row, col,
        case
            when heading is not null or not has_loose_groups or below is null then heading
            when round > 0 and count(heading) over own_round = 1 then max(heading) over own_round
            else max(heading) over (partition by table_id, row, stretch)
        end as heading
    from parted
    window own_round as (partition by table_id, row, round)
)

-- A heading that is typed again beneath itself is one level.
select table_id, row, col, heading
from spread
where heading is not null
qualify heading is distinct from lag(heading) over (partition by table_id, col order by row)
