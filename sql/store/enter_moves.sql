-- Give the moved documents their new paths, and keep the former ones that corrections name.
insert into ledger.former_names
select doc_id, name
from (select doc_id, unnest([former_path, full_path(former_root, former_path)]) as name from moves)
semi join ledger.corrected using (name);

create or replace temporary table revised as
select known.* replace (
    moves.root as root,
    moves.path as path,
    coalesce(followed.output, known.output) as output,
    if(is_unchanged, moves.mtime_ns, known.mtime_ns) as mtime_ns,
    case
        when needs_source then struct_update(recipe, "rows" := '')
        -- tables.json holds the file's name, and a jsonl file its path. Only the mark of hidden
        -- cells is kept, so that a run can still take those out.
        when parse_filename(moves.path) <> parse_filename(former_path)
            or moves.path <> former_path and contains(recipe.files, 'jsonl')
            then struct_update(recipe, files := regexp_extract(recipe.files, ':include_hidden'))
        else recipe
    end as recipe
)
from ledger.documents as known
join moves using (doc_id)
left join followed using (doc_id);
