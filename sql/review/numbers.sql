-- One row is a table of a document near the shown one. A dropped table leaves a gap in the numbers.
select number
from (from tables where doc_id = $doc_id order by abs(number - $number), number limit $limit)
order by number
