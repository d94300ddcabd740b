-- A line between the last part on a page (`upper_id`) and the first on the next (`fragment_id`,
-- null if there is none). Without rules, the ends of a row that the break cuts look like body
-- text, and the finder may leave them out. They are told by their size and their place.
with breaks as (
    select
        doc_id, fragment_id, up.fragment_id as upper_id, up.page as upper_page,
        down.page as lower_page, up.y1 as upper_end, down.y0 as lower_start, shift,
        if(is_unruled, up.size, null) as cell_size,
        column_starts(up) as starts,
        column_starts(down) as lower_starts,
        down.header_rows = 0 as lacks_header
    from link_candidates
    where not up.is_nested
    union all
    select
        doc_id, null, fragment_id, page, coalesce(last_page, page) + 1, y1, height, 0, size,
        column_starts(parts), [], false
    from parts
    left join (select *, upper_id as fragment_id from overflow_pages) using (doc_id, fragment_id)
    anti join (select doc_id, up.fragment_id from link_candidates) using (doc_id, fragment_id)
    join pages using (doc_id, page)
    where not is_ruled and not is_nested and y1 > 0.6 * height
    qualify position = max(position) over (partition by doc_id, page)
),

between_parts as (
    select
        *,
        page > upper_page as is_overleaf,
        font_size(style) as em,
        if(is_overleaf, shift, 0) as move,
        is_caption(text) as is_caption,
        says_continued(text) as is_mark
    from body_lines
    join (select *, unnest(range(upper_page, lower_page + 1))::integer as page from breaks)
        using (doc_id, page)
    where if(
        page = upper_page,
        (y0 + y1) / 2 >= upper_end - overlap_tolerance(),
        page < lower_page or y1 <= lower_start + overlap_tolerance()
    )
),

placed as (
    select
        *,
        em = cell_size and not (is_caption or is_mark or is_page_number(text)) as is_like_cells,
        column_at(starts, x0 - move) as col,
        column_at(lower_starts, x0 - move + shift) as lower_col,
        widest_gap > 0.9 * em as has_gap,
        opens_item(text) as opens_item,
        character_class(text[1]) as first_class
    from between_parts
),

last_labels as (
    select
        doc_id,
        fragment_id as upper_id,
        -- An ideograph is one em wide.
        room_left + (length(split_part(raw_text, chr(10), -1)) + 2) * font_size(style) > x1 - x0
        and not ends_clause(raw_text) as is_label_full
    from printed_cells
    join (select doc_id, fragment_id, n_rows from parts where not is_ruled)
        using (doc_id, fragment_id)
    where col = 0 and row + row_span = n_rows and n_lines > 0
),

judged as (
    select
        *,
        col = len(starts) - 1 or x1 - move < starts[col + 2].low + em as ends_in_column,
        -- Either part may lack a column in which the other has text.
        (
            is_like_cells and greatest(col, lower_col) > 0
            and (ends_in_column or has_gap or col is null)
        ) is true as is_cell_text,
        -- The first column's text goes on overleaf in mid-sentence, or after a full Chinese line.
        (
            is_overleaf and bool_and(is_like_cells and col = 0 and ends_in_column and not has_gap)
                over downward
            and first(
                first_class = lower_case() and not opens_item
                or first_class = ideograph() and is_label_full and not opens_item
            ) over downward
        ) is true as ends_label
    from placed
    left join last_labels using (doc_id, upper_id)
    window downward as (partition by doc_id, upper_id, is_overleaf order by page, y0)
)

select
    doc_id, fragment_id, upper_id, page, text, x0, y0, x1, y1, style, col,
    is_overleaf, is_caption, is_mark, opens_item,
    is_cell_text or ends_label as is_cell_text,
    is_footnote and not is_overleaf as is_footnote,
    (
        is_like_cells and col = 0 and not ends_label
        and text[1] not in ('(', '*', '†', '⁽', '•') and (
            -- A label alone heads a section, if the rows overleaf have no header.
            (ends_in_column or is_bold(style) and not has_gap and x1 < starts[-1].low)
            and lacks_header
            -- A numbered heading also has a gap, but no further cell beside or below it.
            or has_gap and not is_bold(style) and (
                x1 - move > starts[3].low
                or bool_or(judged.is_cell_text) over (partition by doc_id, upper_id)
            )
        )
    ) is true as is_lost_row,
    -- The text of several cells has a gap, as has only a list item among the lines of one.
    ends_label or is_cell_text and col > 0 and ends_in_column and (not has_gap or opens_item)
    and not is_figure(text) as is_in_one_cell
from judged
