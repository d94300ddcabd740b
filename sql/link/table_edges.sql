-- A column edge of a base part, and which of its table's edges that is: `col` for the cells that
-- start at it, and `col_end` for those that end at it. They differ where the part lacks a column.
with edges as (
    select
        doc_id,
        chain_id,
        base,
        generate_subscripts(base_edges, 1) - 1 as edge,
        len(base_edges) - 1 as last_edge,
        unnest(base_edges) - origin as printed_x
    from chained_parts
    anti join text_columns using (doc_id, chain_id)
    where position = base
),

-- An outer edge within 12 points of the table's side is that side, not a sliver of a column.
snapped as (
    select
        *,
        case edge
            when 0 then min(printed_x) over whole
            when last_edge then max(printed_x) over whole
        end as side,
        if(abs(printed_x - side) < 12, side, printed_x) as x
    from edges
    window whole as (partition by doc_id, chain_id)
),

clustered as (
    select *, sum(is_apart::integer) over across as cluster
    from (
        select *, coalesce(not is_near(x, lag(x) over across), false) as is_apart
        from snapped
        window across as (partition by doc_id, chain_id order by x, base, edge)
    )
    window across as (partition by doc_id, chain_id order by x, base, edge)
),

-- Two edges of one part stay distinct even if another part's edge bridges them.
separated as (
    select
        *,
        is_apart or cluster = lag(cluster, 1, -1) over in_part as is_new
    from clustered
    window in_part as (partition by doc_id, base order by edge)
),

-- Columns that were matched by their text are divided midway between one text and the next.
text_sides as (
    select
        doc_id,
        chain_id,
        col,
        (median(x0) + lag(median(x1), 1, median(x0) - 8) over across) / 2 as left_x,
        (median(x1) + lead(median(x0), 1, median(x1) + 8) over across) / 2 as right_x
    from text_columns
    group by doc_id, chain_id, col
    window across as (partition by doc_id, chain_id order by col)
),

text_edges as (
    select
        doc_id, chain_id, base,
        unnest([own_col, own_col + 1]) as edge,
        unnest([col, null]) as opened,
        unnest([null, col + 1]) as closed,
        unnest([left_x, right_x]) as side
    from text_columns
    join text_sides using (doc_id, chain_id, col)
)

select
    doc_id, chain_id, base, edge, x,
    sum(is_new::integer) over across::integer as col,
    col as col_end,
    x as end_x
from separated
window across as (partition by doc_id, chain_id order by x, base, edge)
union all
select
    doc_id, chain_id, base, edge,
    coalesce(max(side) filter (opened is not null), max(side)),
    coalesce(max(opened), max(closed)),
    coalesce(max(closed), max(opened)),
    coalesce(max(side) filter (closed is not null), max(side))
from text_edges
group by doc_id, chain_id, base, edge
