-- A candidate, with how many rows at the top of its two parts are the same, and how many of the
-- lower part's are a repeated header.
with compared as (
    select
        candidates.doc_id,
        candidates.fragment_id,
        lower_row.row,
        coalesce(lower_row.wording = upper_row.wording, false) as is_same,
        -- A row with figures in it is data, however familiar, unless it is set like a header.
        is_same and (
            not lower_row.has_figures
            or lower_row.is_bold and lower_row.row < 3
            or lower_row.row = 0 and regexp_matches(lower_row.wording, '^\pL')
            and lower_row.n_filled between 3 and candidates.down.n_filled - 1
        )
        or lower_row.numbers_columns as repeats
    from candidates
    join part_rows as lower_row using (doc_id, fragment_id)
    left join part_rows as upper_row
        on upper_row.doc_id = candidates.doc_id
        and upper_row.fragment_id = candidates.up.fragment_id
        and upper_row.row = lower_row.row
)

select
    doc_id,
    fragment_id,
    coalesce(min(row) filter (not repeats), max(row) + 1) as n_repeated,
    coalesce(min(row) filter (not is_same), max(row) + 1) as n_same
from compared
group by doc_id, fragment_id
