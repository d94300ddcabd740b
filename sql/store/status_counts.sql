-- One row: how many documents have each status.
select
    count(*) filter (status = 'ok') as ok,
    count(*) filter (status = 'partial') as partial,
    count(*) filter (status = 'failed') as failed,
    count(*) filter (status = 'missing') as missing
from documents
