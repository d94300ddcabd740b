-- Give new documents their choice of output folder, where it is free: first their own path, then
-- that path under their root's name, then under their id.
insert into named
with candidates as (
    select
        doc_id,
        root,
        path,
        case $choice
            when 0 then wanted_output
            when 1 then coalesce(nullif(parse_filename(root), ''), 'root') || '/' || wanted_output
            else doc_id || '-' || $choice || '/' || wanted_output
        end as candidate,
        folded(candidate) as key
    from plan
    anti join named using (doc_id)
    where output is null
),

taken as (
    select folded(output) as key from ledger.documents
    union all
    select folded(output) as key from named
)

select doc_id, candidate
from candidates
anti join taken using (key)
where strlen(split_part(candidate, '/', 1)) <= 255
qualify row_number() over (partition by key order by root, path, doc_id) = 1
