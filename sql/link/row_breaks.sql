-- A part that continues a table, and whether its first row is the rest of the row that ended the
-- page before. `may_be_cut` marks a row that the page gives no way to tell.
with texts as (
    select
        joined_facing_cells.*,
        is_unruled,
        -- An unruled part lacks the columns in which it has no text, perhaps the first.
        if(is_unruled, coalesce(up_cell.col, down_cell.col), down_cell.col) = 0 as is_label,
        count_if(down_has_text) over (partition by doc_id, fragment_id) = 1 and not is_label
            as is_alone,
        is_unruled and down_cell is null or not down_has_text as is_blank_below,
        up_cell.raw_text as upper_text,
        down_cell.raw_text as lower_text,
        font_size(up_cell.style) as em,
        up_cell.row_span > 1 or down_cell.row_span > 1 as is_merged,
        up_has_text and down_has_text and not is_merged as both_have_text,
        suffix(upper_text, '-') and upper(upper_text[-2]) <> lower(upper_text[-2]) as is_hyphenated,
        opens_item(lower_text) as opens_item,
        is_figure(lower_text) as is_figure,
        -- One half is no number alone, or a lone figure surely wrapped under a blank label.
        (splits_figure or is_figure and is_figure(text_before) and separator = '' and is_alone)
            is true as ends_figure,
        -- The cell's own numbered list goes on.
        (
            try_cast(regexp_extract(lower_text, '^\(?(\d+)[.)、]\D', 1) as integer) - 1
            = try_cast(regexp_extract(upper_text, '(?s).*\n\(?(\d+)[.)、]\D', 1) as integer)
        ) is true as continues_list
    from joined_facing_cells
    join (select doc_id, fragment_id, is_unruled from links) using (doc_id, fragment_id)
),

wrapped as (
    select
        *,
        -- Only a full line wraps; the model alone assumes that the two lines share a cell.
        both_have_text and (is_hyphenated or ends_figure or continues_list or length(upper_text) > 3 and (
            wrap >= 0.5 and (is_full or closes_bracket) and not opens_item
            or text_before[-1] in (':', '：', ',', '，', '、')
            and (up_cell.n_lines > 1 or opens_item)
        )) as wraps,
        -- No figure is joined to another, or to a heading, unless it ends a range or a code.
        is_figure and not (is_hyphenated or ends_figure)
        and not regexp_matches(upper_text, '\d%?[-~～]$') as is_figure_below
    from texts
),

pairs as (
    select
        *,
        both_have_text and not wraps and up_cell.n_lines = 1 and not is_full as is_complete,
        both_have_text and not ends_figure and (
            -- Text set at the top of its cell, with two lines to spare, did not run out of room.
            up_cell.room_below > greatest(2.6 * em + 4, up_cell.room_above + 6)
            or up_cell.n_lines = 1 and is_numeric(upper_text) and is_numeric(lower_text)
            or up_cell.n_lines <= 3 and is_figure_below
            or same_shape(without_spaces(upper_text), without_spaces(lower_text))
        ) as starts_new_row
    from wrapped
),

counted as (
    select
        doc_id,
        fragment_id,
        count_if(starts_new_row or down_has_text and not is_aligned) as n_new_cells,
        count_if(wraps) as n_wrapping,
        bool_or(ends_figure and splits_figure) as splits_figure,
        bool_or(is_alone and is_full and is_figure and is_figure(text_before)) as may_split_figure,
        -- In every column, paragraphs fill the cell above and stand in the cell below.
        bool_and(
            both_have_text and up_cell.n_lines > 1 and up_cell.room_below < 2.6 * em
            and length(upper_text) > 20 and ends_clause(upper_text)
        ) as is_between_paragraphs,
        bool_and(not (is_unruled or has_bottom(up_cell.borders) or has_top(down_cell.borders)))
            as is_open,
        count_if(both_have_text and not wraps) as n_breaking,
        count_if(is_complete) as n_complete,
        count_if(up_has_text and is_blank_below and not is_merged) as n_upper_only,
        count_if(not up_has_text and down_has_text and not is_merged) as n_lower_only,
        count_if(down_has_text) as n_lower_texts,
        count(down_cell) as n_cells,
        bool_or(is_label and is_blank_below and coalesce(down_cell.row_span, 1) = 1
            and coalesce(up_cell.row_span, 1) = 1) as lacks_label,
        -- A short label in the first column that does not wrap is followed by another.
        bool_or(is_label and both_have_text and not wraps and length(upper_text) > 1)
        and max(up_cell.n_lines) filter (is_label) <= if(n_wrapping = 0, 3, 1)
            as has_new_label,
        bool_or(down_has_text and is_figure_below) as has_figure,
        bool_or(not is_label and is_figure(upper_text)) as has_upper_figure,
        bool_or(is_label and down_has_text and (
            lower_text[1] = upper(lower_text[1]) or suffix(upper_text, ':')
        )) as may_have_new_label,
        count_if(down_has_text and lower_text[1] <> lower(lower_text[1])) as n_capitals,
        max(up_cell.row) as upper_row,
        coalesce(max(up_cell.n_lines) filter (both_have_text), 0) as n_lines,
        max(up_cell.y1 - up_cell.y0) filter (not is_merged) as upper_height,
        min(down_cell.y1 - down_cell.y0) as lower_height,
        max(em) as em
    from pairs
    group by doc_id, fragment_id
),

placed as (
    select
        counted.*,
        room_left,
        -- A row is cut where its page is full, but for the few lines that widow control moves.
        room_left < 4 * em + 15 as is_page_full,
        upper_part.continues and upper_row = upper_part.n_dropped as may_be_overflow,
        -- Without rules any line may look full. So figures overleaf start a row, unless its label
        -- runs on to them. So does a label that follows the last lines of the row before, or stands
        -- with capitals in every column.
        n_new_cells > 0 or has_new_label or has_lost_row or opens_alike or is_unruled and (
            has_figure and (has_upper_figure or may_have_new_label)
            or may_have_new_label and (has_cell_text or n_capitals >= greatest(n_cells, 3))
        ) as is_new_row
    from counted
    join links using (doc_id, fragment_id)
    join chained_parts as upper_part
        on upper_part.doc_id = links.doc_id and upper_part.fragment_id = up.fragment_id
)

select
    doc_id,
    fragment_id,
    case
        when is_between_paragraphs and is_open then is_page_full
        when is_new_row then false
        when splits_figure then true
        when n_lower_texts = 0 then
            is_page_full and n_upper_only > 0 and lower_height < 0.8 * upper_height
        -- One cell of a wide row goes on with a long text, whatever moved it overleaf.
        when n_lower_texts = 1 and lacks_label then
            has_figure is not true
            and (is_page_full or n_cells >= 3 and n_lines >= 3)
        -- Otherwise each cell is evidence. A long row seldom ends just where its page does, and the
        -- short cells of a row that wraps may be printed in its later half.
        else is_page_full
            and 2 * n_upper_only + 1.5 * n_wrapping + if(n_lines >= 5 and room_left < em, 1.5, 0)
            > n_breaking + 2 * n_complete
            + if(n_wrapping > 0 and not may_be_overflow, 0, n_lower_only)
    end is true as is_cut,
    is_page_full and (is_between_paragraphs or may_split_figure) as may_be_cut
from placed
