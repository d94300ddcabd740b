-- One row is a root that has documents left, and another at which most of its files turned up.
with sizes as (
    select root, count(*) filter (not is_missing) as n_documents from ledger.documents group by root
)

select known.root, seen.root
from identified
join seen using (location)
join ledger.documents as known using (doc_id)
join sizes on sizes.root = known.root
where has_moved and seen.path = known.path and known.root in (select root from unclaimed)
group by known.root, seen.root, n_documents
having 2 * count(*) >= n_documents
order by all
