-- Take new files for the documents that had their bytes and have left their place, where they
-- also have the $likeness in common. Copies are paired in the order of their paths.
insert into identified
with sides as (
    select sha256, root, path, location, null as doc_id
    from unidentified
    join hashed using (location)
    union all
    select sha256, root, path, null, doc_id
    from unclaimed
    semi join vacated using (doc_id)
),

ranked as materialized (
    select
        location,
        doc_id,
        sha256,
        case $likeness
            when 'path' then path
            when 'name' then parse_filename(path)
            else extension(path)
        end as likeness,
        row_number() over (partition by sha256, likeness, doc_id is null order by root, path) as rank
    from sides
)

select file.location, known.doc_id, true
from ranked as file
join ranked as known using (sha256, likeness, rank)
where file.location is not null and known.doc_id is not null
