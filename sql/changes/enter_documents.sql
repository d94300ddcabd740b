-- One row is something that happened to a whole document. It may both move and change.
insert into changes by name
with compared as (
    select
        doc_id,
        known.path,
        known.error,
        rtrim(earlier.root, '/') || '/' || earlier.path as old_location,
        rtrim(known.root, '/') || '/' || known.path as new_location,
        [
            if(earlier.path is null, 'document_added', null),
            if(known.is_missing and not earlier.is_missing, 'document_missing', null),
            if(old_location <> new_location, 'document_moved', null),
            if(
                earlier.is_missing and not known.is_missing and old_location = new_location,
                'document_returned',
                null
            ),
            case
                when known.status = 'failed'
                    then if(earlier.status is distinct from 'failed', 'document_failed', null)
                when earlier.sha256 <> known.sha256
                    or doc_id in (select doc_id from changes where run_id = $run and table_number > 0)
                    then 'document_changed'
            end
        ] as kinds
    from ledger.documents as known
    left join earlier using (doc_id)
),

happened as (
    select *, unnest(kinds) as kind from compared
)

select
    $run as run_id,
    doc_id,
    path,
    kind,
    if(kind = 'document_moved', old_location, null) as old_text,
    case kind when 'document_moved' then new_location when 'document_failed' then error end
        as new_text
from happened
-- `forget` may have entered some already, for the run that it found cut short.
anti join (select doc_id, kind from changes where run_id = $run) using (doc_id, kind)
where kind is not null
