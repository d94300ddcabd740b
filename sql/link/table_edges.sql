-- A column edge of a model part, and which of its table's edges that is.
with edges as (
    select
        doc_id,
        head_id,
        model,
        generate_subscripts(model_edges, 1) - 1 as edge,
        len(model_edges) - 1 as last_edge,
        unnest(model_edges) - origin as printed_x
    from chained_parts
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
)

select
    doc_id,
    head_id,
    model,
    edge,
    x,
    sum(is_new::integer) over across::integer as col
from parted
window across as (partition by doc_id, head_id order by x, model, edge)
