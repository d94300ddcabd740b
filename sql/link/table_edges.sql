-- A column edge of a model part, and which of its table's edges that is: `col` for the cells that
-- start at it, and `col_end` for those that end at it. They differ where the part lacks a column.
with edges as (
    select
        doc_id,
        head_id,
        model,
        generate_subscripts(model_edges, 1) - 1 as edge,
        len(model_edges) - 1 as last_edge,
        unnest(model_edges) - origin as printed_x
    from chained_parts
    anti join text_columns using (doc_id, head_id)
    where position = model
),

-- An outer edge within 12 points of the table's side is that side, not a sliver of a column.
squared as (
    select
        *,
        case edge
            when 0 then min(printed_x) over whole
            when last_edge then max(printed_x) over whole
        end as side,
        if(abs(printed_x - side) < 12, side, printed_x) as x
    from edges
    window whole as (partition by doc_id, head_id)
),

bunched as (
    select *, sum(is_apart::integer) over across as bunch
    from (
        select *, coalesce(not is_near(x, lag(x) over across), false) as is_apart
        from squared
        window across as (partition by doc_id, head_id order by x, model, edge)
    )
    window across as (partition by doc_id, head_id order by x, model, edge)
),

-- Two edges of one part stay distinct even if another part's edge bridges them.
parted as (
    select
        *,
        is_apart or bunch = lag(bunch, 1, -1) over in_part as is_new
    from bunched
    window in_part as (partition by doc_id, model order by edge)
),

-- Columns that were matched by their text part midway between one text and the next.
ink_sides as (
    select
        doc_id,
        head_id,
        col,
        (median(x0) + lag(median(x1), 1, median(x0) - 8) over across) / 2 as left_x,
        (median(x1) + lead(median(x0), 1, median(x1) + 8) over across) / 2 as right_x
    from text_columns
    group by doc_id, head_id, col
    window across as (partition by doc_id, head_id order by col)
),

ink_edges as (
    select
        doc_id, head_id, model,
        unnest([own_col, own_col + 1]) as edge,
        unnest([col, null]) as opened,
        unnest([null, col + 1]) as closed,
        unnest([left_x, right_x]) as side
    from text_columns
    join ink_sides using (doc_id, head_id, col)
)

select
    doc_id, head_id, model, edge, x,
    sum(is_new::integer) over across::integer as col,
    col as col_end,
    x as end_x
from parted
window across as (partition by doc_id, head_id order by x, model, edge)
union all
select
    doc_id, head_id, model, edge,
    coalesce(max(side) filter (opened is not null), max(side)),
    coalesce(max(opened), max(closed)),
    coalesce(max(closed), max(opened)),
    coalesce(max(side) filter (closed is not null), max(side))
from ink_edges
group by doc_id, head_id, model, edge
