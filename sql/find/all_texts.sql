-- A table's folded text: stored, or made now where an earlier release's shard lacks it.
from table_texts
union all by name
(
    with tables as (from catalog.main.tables anti join table_texts using (table_id))
    from ({table_texts})
)
