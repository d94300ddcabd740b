-- Take the changed files of a root that has moved for the documents that had their paths.
insert into identified
select location, min(doc_id), true
from unidentified as file
join unclaimed as known using (path)
where file.root = $root and known.root = $former
group by location
