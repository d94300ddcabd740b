-- A candidate, with how many rows at the top of its two parts are the same, and how many of the
-- lower part's are a repeated header. In doubt a row is data, since a header is dropped.
with styled as (
    select
        *,
        is_bold and not bool_and(is_bold) over part
        or is_shaded and not bool_and(is_shaded) over part as stands_out,
        lag(has_merges, 1, false) over (part order by row) as is_under_merges
    from part_rows
    window part as (partition by doc_id, fragment_id)
),

compared as (
    select
        own.doc_id,
        own.fragment_id,
        own.row,
        coalesce(own.wording = upper_row.wording, false) as is_same,
        -- An unruled header may be read as one row with the end of the record below it.
        is_unruled and own.row = 0 and own.n_filled > 2 and own.n_filled = upper_row.n_filled
        and list_bool_and([
            prefix(pair[1], pair[2]) or prefix(pair[2], pair[1])
            for pair in list_zip(split(own.wording, '|'), split(upper_row.wording, '|'))
        ]) and not is_same as opens_alike,
        -- A plain first row must read as headings, or open more pages than chance would have it.
        has_common_values or own.row = 0 and own.has_label and not reads_as_headings
        and up.header_rows < 1 and count_if(is_same) over same_rows = 1
        -- The ends of like records may be the same, but leave columns blank as no header does.
        or own.row = 0 and up.header_rows < 1 and own.n_filled < down.n_cols - 1
        and not (own.has_label or own.has_merges or own.stands_out) as is_data,
        own.numbers_columns or is_same and is_data is not true and (
            own.row < least(up.header_rows, down.header_rows)
            or own.stands_out or upper_row.stands_out
            or own.is_under_merges and not own.has_label
            or not own.has_figures and (own.row = 0 or own.is_under_merges or not own.has_label)
        ) as repeats
    from link_candidates
    join styled as own using (doc_id, fragment_id)
    left join plain_repeats using (doc_id, fragment_id, row)
    left join styled as upper_row
        on upper_row.doc_id = own.doc_id and upper_row.fragment_id = up.fragment_id
        and upper_row.row = own.row
    window same_rows as (partition by own.doc_id, own.row, own.wording)
),

counted as (
    select
        doc_id,
        fragment_id,
        coalesce(min(row) filter (repeats is not true), max(row) + 1) as n_repeated,
        coalesce(min(row) filter (not is_same), max(row) + 1) as n_same,
        bool_or(opens_alike) is true as opens_alike,
        bool_or(row = 0 and is_data) is true as opens_with_data
    from compared
    group by doc_id, fragment_id
),

-- Two readings of one header may differ in where its cells and rows are parted.
headers as (
    select
        own.doc_id,
        own.fragment_id,
        own.n_header_rows,
        -- Under a plain row of the same headings, a row without figures is the tail of a record.
        if(
            own.is_grouped or least(up.header_rows, down.header_rows) > 1,
            least(own.n_header_rows, above.n_header_rows),
            1
        ) as n_compared,
        headers_match(own, above) as is_alike,
        not (own.stands_out or own.is_grouped) as is_plain_header
    from link_candidates
    join part_headers as own using (doc_id, fragment_id)
    left join part_headers as above
        on above.doc_id = own.doc_id and above.fragment_id = up.fragment_id
    -- Tiers of headings also differ from no header at all.
    where above.doc_id is not null or is_unruled and own.is_grouped and own.n_header_rows > 1
)

select
    doc_id,
    fragment_id,
    greatest(counted.n_repeated, if(is_alike and not opens_with_data, n_header_rows, 0))
        as n_repeated,
    n_same,
    opens_alike,
    coalesce(not is_alike and not opens_alike and n_same < n_compared, false) as has_other_header,
    is_plain_header
from counted
left join headers using (doc_id, fragment_id)
