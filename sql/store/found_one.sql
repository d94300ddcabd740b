-- The one source that a correction has read again, as a row of `found`.
create temporary table found as
select
    doc_id, root, path, $location::blob as location, size, mtime_ns,
    output as wanted_output, $stamp::varchar as corrections_stamp
from ledger.documents
where doc_id = $doc_id and (size, mtime_ns) = ($size, $mtime_ns)
