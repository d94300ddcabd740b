-- One row is a document whose files are to be written. `matching` holds the chosen tables.
create temporary table chosen as
with tallies as (
    select doc_id, list(number) as numbers, sum(n_rows::bigint * n_cols) as n_places
    from matching
    group by doc_id
)

select
    doc_id, root, path, output, shard,
    coalesce(edited, []) as edited,
    coalesce(numbers, []) as numbers,
    coalesce(n_places, 0) as n_places,
    coalesce(len(numbers), 0) = n_tables as is_whole
from ledger.documents
left join tallies using (doc_id)
where shard is not null and (numbers is not null or $with_tableless)
