-- A table of dated amounts, or a file, that gave no row and is not yet named in `unmatched`.
insert into output.unmatched
with originals as (select doc_id, path, coalesce(duplicate_of, doc_id) as original from documents),

every_table as (select doc_id, table_id, path, original, number from tables join originals using (doc_id)),

loaded as (
    select original, number
    from every_table
    where table_id in (select source_table from staged where skipped is null and fault is null)
),

unloaded as (from every_table anti join loaded using (original, number)),

-- A date may lack its year, or share its cell with a description.
dated_amounts as (
    select table_id, row
    from cells
    semi join unloaded using (doc_id, table_id)
    group by table_id, row
    having bool_or(value is not null and date is null)
        and bool_or(date is not null or value is null and regexp_matches(text, {opening_date}))
),

named_tables as (
    select path, table_id, 'it holds dated amounts, but gave no row' as reason
    from unloaded
    where table_id in (select table_id from dated_amounts)
),

named_files as (
    select distinct path, null, 'the file gave no row'
    from originals
    where original not in (select original from loaded)
        and path not in (select path from named_tables union select source_path from output.unmatched)
)

select path, table_id, reason
from (from named_tables union all from named_files)
anti join output.unmatched on source_table = table_id
order by table_id is null, path, table_id;
