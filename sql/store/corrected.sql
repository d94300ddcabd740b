-- One row is a name that the corrections file gave a document, when the last run read it.
create or replace table ledger.corrected as
select unnest($names::varchar[]) as name
