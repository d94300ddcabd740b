-- Give new documents their choice of output folder, where it is free: first their own path, then
-- that path under their root's name, then under their id. Names that differ only in case or in
-- Unicode form count as one, since they are one on Windows and macOS.
update plan
set output = granted.candidate
from (
    with candidates as (
        select
            doc_id,
            root,
            path,
            case $choice
                when 0 then wish
                when 1 then coalesce(nullif(parse_filename(root), ''), 'root') || '/' || wish
                else doc_id || '-' || $choice || '/' || wish
            end as candidate,
            lower(upper(nfc_normalize(candidate))) as folded
        from plan
        where output is null
    ),

    taken as (
        select lower(upper(nfc_normalize(output))) as folded from ledger.documents
        union all
        select lower(upper(nfc_normalize(output))) as folded from plan
    )

    select doc_id, candidate
    from candidates
    anti join taken using (folded)
    where strlen(split_part(candidate, '/', 1)) <= 255
    qualify row_number() over (partition by folded order by root, path, doc_id) = 1
) as granted
where plan.doc_id = granted.doc_id
