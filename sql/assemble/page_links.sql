-- A join across a page break, made or refused. The score is above 0.5 where it was made.
with part_tables as (
    select doc_id, fragment_id, table_id
    from chained_parts
    join whole_tables using (doc_id, chain_id)
)

select
    links.doc_id,
    up.page as from_page,
    down.page as to_page,
    joined,
    round(1 / (1 + exp(-weight)), 3) as score,
    reasons || if(cut_rows.doc_id is null, [], ['a row is cut by the break']) as reasons,
    upper_table.table_id as from_table_id,
    lower_table.table_id as to_table_id
from links
left join cut_rows using (doc_id, fragment_id)
left join part_tables as lower_table using (doc_id, fragment_id)
left join part_tables as upper_table
    on upper_table.doc_id = links.doc_id and upper_table.fragment_id = up.fragment_id
where upper_table.table_id is not null or lower_table.table_id is not null
order by links.doc_id, from_page, down.position
