-- One row: what this run did.
select
    count(*) filter (run = $run) as documents,
    count(*) filter (run = $run and status = 'failed') as failed,
    count(*) filter (run = $run and status = 'partial') as partial,
    coalesce(sum(n_pages) filter (run = $run and status <> 'failed'), 0) as pages,
    coalesce(sum(n_tables) filter (run = $run and status <> 'failed'), 0) as tables,
    count(*) filter (run < $run and doc_id in (select doc_id from found)) as unchanged,
    count(*) filter (is_missing) as missing
from ledger.documents
