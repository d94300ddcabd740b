-- Take files for the documents that lie in the same place under another root. A document keeps
-- the outer root, so a run on one folder of a share renames nothing.
insert into identified
select location, doc_id, length(file.root) < length(known.root)
from unidentified as file
join unclaimed as known on full_path(file.root, file.path) = full_path(known.root, known.path)
qualify row_number() over (partition by location order by length(known.root), doc_id) = 1
    and row_number() over (partition by doc_id order by location) = 1
