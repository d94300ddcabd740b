-- Forget the missing documents of these roots. One row is one of them.
delete from ledger.documents
where is_missing and list_contains($roots::varchar[], root)
returning root, path, output
