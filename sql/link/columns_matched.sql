-- A candidate, with the way its lower part's columns map onto the upper's: by their number, where
-- the widths merely drifted, or else by their place on the page.
select
    candidates.*,
    n_repeated,
    n_same,
    same_widths
    or up.n_cols = down.n_cols and (n_repeated > 0 or n_shared_edges <= 2) as by_number
from candidates
join repeated_headers using (doc_id, fragment_id)
