-- A part that opens with something like a header: rows without figures that name nearly all of
-- its columns, and that stand out, stand over figures or form tiers. Its `letters` are sorted, so
-- that they do not depend on how the header was cut into cells.
with judged as (
    select
        part_rows.*,
        not has_figures and if(
            is_ruled,
            row = 0 or not has_label or n_filled > 1 and lag(has_merges) over downward,
            row < header_rows
        ) as may_head
    from part_rows
    join fragments using (doc_id, fragment_id)
    window downward as (partition by doc_id, fragment_id order by row)
),

marked as (
    select *, bool_and(may_head is true) over downward as heads
    from judged
    window downward as (partition by doc_id, fragment_id order by row)
),

headers as (
    select
        doc_id,
        fragment_id,
        count_if(heads)::integer as n_header_rows,
        sum(n_filled) filter (heads) as n_headings,
        string_agg(wording, '') filter (heads and not is_unit_line) as wording,
        bool_or(row = 0 and has_merges) as is_grouped,
        bool_and(is_bold) filter (heads) and not bool_and(is_bold)
        or bool_and(is_shaded) filter (heads) and count_if(is_shaded and not heads) = 0
        and not bool_and(heads) as stands_out,
        bool_or(has_figures) as is_over_figures
    from marked
    group by doc_id, fragment_id
)

select
    doc_id, fragment_id, n_header_rows, is_grouped, stands_out, legibility < 1 as is_scanned,
    array_to_string(list_sort(regexp_extract_all(lower(wording), '[\pL\d]')), '') as letters
from headers
join fragments using (doc_id, fragment_id)
where (stands_out or is_over_figures or is_grouped and n_header_rows >= 3)
    and n_headings >= greatest(n_cols - 1, 2) and length(wording) < 600
