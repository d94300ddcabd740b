-- One row is a place in the list of $folders, with the number of documents missing from that one.
select place, count(*)
from unnest($folders::varchar[]) with ordinality as offline (folder, place)
join ledger.documents on starts_with(full_path(root, path), rtrim(folder, '/') || '/')
where is_missing
group by place
order by place
