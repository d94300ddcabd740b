-- One row is a file of the plan that need not be parsed, as another with its bytes is or was.
create temporary table copies as
with plain as (from alike where path not in (select unnest($templated::varchar[]))),

ranked as (
    select
        doc_id,
        sha256,
        is_due,
        first_value(doc_id) over (partition by content order by is_due, root, path) as stored_id
    from plain
)

select plan.*, sha256, stored_id
from plan
join ranked using (doc_id)
where is_due and stored_id <> doc_id
