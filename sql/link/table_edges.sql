-- A column edge of a part, and which of its table's edges that is.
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

-- An outer edge that nearly reaches the table's side is that side, not a sliver of a column.
squared as (
    select
        *,
        case
            when edge = 0 and printed_x - min(printed_x) over whole < 12 then min(printed_x) over whole
            when edge = last_edge and max(printed_x) over whole - printed_x < 12
                then max(printed_x) over whole
            else printed_x
        end as x
    from edges
    window whole as (partition by doc_id, head_id)
),

bunched as (
    select *, sum(is_apart::integer) over across as bunch
    from (
        select *, coalesce(x - lag(x) over across > 3.6, false) as is_apart
        from squared
        window across as (partition by doc_id, head_id order by x, model, edge)
    )
    window across as (partition by doc_id, head_id order by x, model, edge)
),

-- Two edges of one part stay distinct even if another part's edge bridges them.
parted as (
    select
        *,
        is_apart or bunch = lag(bunch, 1, -1) over (partition by doc_id, model order by edge) as is_new
    from bunched
)

select
    doc_id,
    head_id,
    model,
    edge,
    x,
    sum(is_new::integer) over (partition by doc_id, head_id order by x, model, edge)::integer as col
from parted
