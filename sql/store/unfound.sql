-- One row is a document that this run has not found, with a new file that has its bytes.
with new as (
    select sha256, parse_filename(path) as name, min(location) as location
    from unidentified
    join hashed using (location)
    group by all
),

any_new as (select sha256, min(location) as location from new group by sha256)

select doc_id, full_path(root, path), coalesce(new.location, any_new.location)
from unclaimed
join any_new using (sha256)
left join new on new.sha256 = unclaimed.sha256 and new.name = parse_filename(path)
