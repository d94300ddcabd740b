-- One row is a new file of the same size as a document that this run has not found.
select location
from unidentified
semi join unclaimed using (size)
anti join hashed using (location)
where size <= $max_bytes
limit $at_most
