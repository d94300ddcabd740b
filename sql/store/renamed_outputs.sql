-- One row is a document with a new path, with the output folder of that name if it is free.
with renamed as (
    select *, folded(wanted_output) as key from moves where path <> former_path
)

select
    renamed.doc_id,
    former_path,
    renamed.path,
    renamed.output,
    case
        when holder.doc_id is null
            and row_number() over (partition by key order by renamed.root, renamed.path) = 1
        then wanted_output
    end
from renamed
left join ledger.documents as holder
    on folded(holder.output) = key and holder.doc_id <> renamed.doc_id
