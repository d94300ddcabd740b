-- A candidate, with the way its lower part's columns map onto the upper's: by their number, where
-- the widths merely drifted, or else by their place on the page: that of their edges if both parts
-- are ruled, and that of their text (`by_text`) if not.
select
    link_candidates.*,
    n_repeated,
    n_same,
    has_other_header,
    opens_alike,
    is_plain_header,
    same_widths or up.n_cols = down.n_cols and (
        n_repeated > 0 or is_forced
        or if(is_unruled, list_count(upper_cols) = up.n_cols, n_shared_edges <= 2)
        -- One column of words has moved. Figures that have moved may be deposits for withdrawals.
        or is_unruled and list_count(upper_cols) = up.n_cols - 1 and list_bool_and([
            coalesce(col = i - 1, up.extents[i].holds_words and down.extents[i].holds_words)
            for col, i in upper_cols
        ])
        -- An edge that has moved by a fraction of the columns beside it is still the same edge.
        or not is_unruled and list_bool_and([
            abs(down.col_edges[i] - shift - up.col_edges[i])
            < least(up.widths[i - 1], up.widths[i]) / 4
            for i in range(2, up.n_cols + 1)
        ]) is true
    ) as by_number,
    is_unruled and not by_number as by_text
from link_candidates
join repeated_headers using (doc_id, fragment_id)
