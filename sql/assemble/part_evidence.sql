-- A table of a PDF, with what its parts say of how well it was read. Lengths are in points.
with decisions as (
    -- A break that was nearly decided the other way speaks against both its tables.
    select doc_id, fragment_id, min(abs(weight)) as margin
    from (select doc_id, unnest([up.fragment_id, fragment_id]) as fragment_id, weight from links)
    group by doc_id, fragment_id
),

gaps as (
    select
        doc_id, cell_id >> 20 as fragment_id,
        count(*) as n_lines,
        count_if(widest_gap > y1 - y0) as n_gapped
    from cell_lines
    group by all
),

-- A scrap of a table lies close to the rest.
spaced as (
    select
        *,
        least(y0 - lag(y1) over on_page, lead(y0) over on_page - y1) as clearance
    from parts
    semi join chained_parts using (doc_id, fragment_id)
    window on_page as (partition by doc_id, page order by position)
)

select
    doc_id,
    chain_id,
    count(*) as n_parts,
    count_if(not is_ruled) as n_unruled_parts,
    avg(is_ruled::integer) as share_ruled,
    min(least(is_table, 1)) as is_table,
    min(is_whole) as is_whole,
    min(is_right) as is_right,
    -sum(ln(greatest(is_right, 1e-30))) / sum(spaced.n_rows) as doubt_per_row,
    min(legibility) as legibility,
    coalesce(min(margin), 20) as join_margin,
    count(cut_rows.doc_id) as n_cuts,
    min(n_cols) / max(n_cols) as share_narrowest,
    bool_or(is_ruled and is_unclosed) as is_unclosed,
    sum(n_strays) filter (is_ruled) as n_strays,
    sum(n_gapped) / sum(n_lines) as share_gapped,
    sum(n_lines) / sum(n_filled) as lines_per_cell,
    coalesce(min(clearance), 1000) as clearance,
    bool_or(is_nested) as is_nested,
    max(x1 - x0) as width
from spaced
join (select doc_id, fragment_id, chain_id from chained_parts) using (doc_id, fragment_id)
join (select doc_id, fragment_id, is_table, is_whole, legibility from fragments)
    using (doc_id, fragment_id)
left join gaps using (doc_id, fragment_id)
left join decisions using (doc_id, fragment_id)
left join cut_rows using (doc_id, fragment_id)
group by doc_id, chain_id
