-- A table, numbered in reading order.
with chains as (
    select doc_id, chain_id, min(position) as position, list_sort(list(distinct page)) as pages
    from (
        select doc_id, chain_id, position, page from chained_parts
        union all
        select doc_id, chain_id, null, page from overflow_lines
    )
    group by doc_id, chain_id
),

sides as (
    select doc_id, chain_id, unnest([col, col_end]) as col, unnest([x, end_x]) as x from table_edges
),

grids as (
    select doc_id, chain_id, list(x order by col) as edges
    from (select doc_id, chain_id, col, avg(x) as x from sides group by all)
    group by doc_id, chain_id
),

heights as (
    select doc_id, chain_id, max(row_end) as n_rows from placed_cells group by doc_id, chain_id
)

select
    doc_id,
    chain_id,
    row_number() over (partition by doc_id order by position)::integer as number,
    table_key(doc_id, number) as table_id,
    pages,
    n_rows,
    (len(edges) - 1)::integer as n_cols,
    [round(abs(edges[i + 1] - edges[i]), 2)::float for i in range(1, len(edges))] as widths
from chains
join grids using (doc_id, chain_id)
join heights using (doc_id, chain_id)
