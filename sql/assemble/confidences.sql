-- A table, with how far to trust it: the product of one factor for each kind of doubt.
with decisions as (
    -- A break that was nearly decided the other way lowers the confidence of both its tables.
    select doc_id, fragment_id, min(abs(weight)) as margin
    from (select doc_id, unnest([up.fragment_id, fragment_id]) as fragment_id, weight from links)
    group by doc_id, fragment_id
),

facts as (
    select
        doc_id,
        chain_id,
        min(if(is_ruled, 1, 0.9) * is_right) as reading,
        min(margin) as margin,
        count_if(continues) as n_joins,
        count(cut_rows.doc_id) as n_cuts,
        min(parts.n_cols) as fewest_cols,
        bool_or(is_ruled and is_unclosed) as is_unclosed,
        bool_or(is_ruled and n_strays > 0) as is_crossed,
        sum(n_filled) / sum(n_cells) as share_filled,
        sum(n_cells) / sum(parts.n_rows * parts.n_cols) as share_unmerged
    from chained_parts
    join parts using (doc_id, fragment_id)
    left join decisions using (doc_id, fragment_id)
    left join cut_rows using (doc_id, fragment_id)
    group by doc_id, chain_id
)

select
    doc_id,
    chain_id,
    round(
        reading
        * coalesce(1 - 0.5 * exp(-margin), 1)
        * pow(0.97, sqrt(n_joins + n_cuts))
        * if(fewest_cols < n_cols, 0.7, 1)
        * if(is_unclosed, 0.8, 1)
        * if(is_crossed, 0.95, 1)
        * (0.9 + 0.1 * share_filled)
        * (0.8 + 0.2 * share_unmerged),
        3
    ) as confidence
from facts
join whole_tables using (doc_id, chain_id)
