-- A row near the top of a candidate's lower part that repeats the upper part's in plain type, with
-- what the rows below the two say of it.
with repeats as (
    select own.doc_id, own.fragment_id, up.fragment_id as upper_id, own.row, own.n_filled
    from link_candidates
    join part_rows as own using (doc_id, fragment_id)
    join part_rows as above
        on above.doc_id = own.doc_id and above.fragment_id = up.fragment_id
        and above.row = own.row and above.wording = own.wording
    where not (own.is_bold or own.is_shaded or own.has_merges or own.numbers_columns)
),

paired as (
    select
        repeats.*, repeated.col, repeated.raw_text as heading,
        other.row as other_row, other.raw_text as text
    from (select *, unnest([upper_id, fragment_id]) as part_id from repeats) as repeats
    join printed_cells as repeated using (doc_id, fragment_id, row)
    join printed_cells as other
        on other.doc_id = repeats.doc_id and other.fragment_id = part_id
        and other.col = repeated.col
    where other.row > repeats.row and repeated.n_lines > 0
),

other_rows as (
    from paired
    qualify not bool_and(text = heading) over (
        partition by doc_id, fragment_id, row, part_id, other_row
    )
)

select
    doc_id,
    fragment_id,
    row,
    count(distinct col) filter (text = heading) = max(n_filled) and max(n_filled) > 1
        as has_common_values,
    -- Headings stand over figures, or over far longer text, or are known by their words.
    bool_or(regexp_matches(text, '\d') and not regexp_matches(heading, '\d'))
    or bool_or(is_year_or_date(heading))
    or max(length(text)) > 2 * max(length(heading)) + 4
    or read_as_headings(arg_min(heading, col), arg_max(heading, col)) as reads_as_headings
from other_rows
group by doc_id, fragment_id, row
