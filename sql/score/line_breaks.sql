-- The end of a printed line and the start of the next, in one cell or across a page break.
-- Every column after the first five is a feature of the line break model. Lengths are in ems.
with document_spacing as (
    -- Word prints a space after each paragraph; LibreOffice prints one only where a line wraps.
    select doc_id, avg(space_after::integer) as ends_spaced
    from cell_lines
    join printed_cells using (doc_id, cell_id)
    where line = n_lines - 1
    group by doc_id
),

-- Padding is the least room that any text leaves in the fragment, and at most 8 points.
cells as (
    select
        doc_id, cell_id, n_lines, room_left, room_right, off_centre,
        least(min(least(room_left, room_right + 1)) over fragment, 8) as padding,
        max(widest_line) over own_column as column_width,
        -- Without rules, a cell reaches into the gaps between columns, where no text could go.
        if(is_ruled, 0, greatest(min(room_left) over own_column - padding, 0)) as left_gutter,
        if(is_ruled, 0, greatest(min(room_right) over own_column - padding, 0)) as right_gutter
    from printed_cells
    join (select doc_id, fragment_id, is_ruled from fragments) using (doc_id, fragment_id)
    where n_lines > 0
    window
        fragment as (partition by doc_id, fragment_id),
        own_column as (partition by doc_id, fragment_id, col, col_span)
),

pairs as (
    select this, next, false as crosses_page
    from cell_lines as this
    join cell_lines as next
        on next.doc_id = this.doc_id and next.cell_id = this.cell_id and next.line = this.line + 1
    union all
    select this, next, true
    from facing_cells
    join cell_lines as this using (doc_id, cell_id, line)
    join cell_lines as next
        on next.doc_id = facing_cells.doc_id and next.cell_id = down_cell.cell_id and next.line = 0
),

measured as (
    select
        *,
        this.text as text_before,
        next.text as text_after,
        greatest(font_size(this.style), 1) as em,
        character_class(right(text_before, 1)) as last_class,
        character_class(left(text_after, 1)) as first_class,
        -- The next word, and a space before it except in Chinese.
        next.first_word + if(ideograph() in (last_class, first_class), 0, 0.27 * em) as needed,
        next.first_word / greatest(length(split_part(text_after, ' ', 1)), 1) as first_letter,
        this.x1 - this.x0 as width,
        this.frame_width - right_gutter as right_end,
        right_end - left_gutter - 2 * greatest(padding, 0) as full_width,
        if(crosses_page, null, next.y0 - this.y1) as gap
    from pairs
    join cells on cells.doc_id = this.doc_id and cells.cell_id = this.cell_id
    join document_spacing on document_spacing.doc_id = this.doc_id
)

select
    this.doc_id,
    this.cell_id,
    this.line,
    text_before,
    text_after,
    -- Would the next word have fitted?
    (full_width - width - needed) / em as spare_in_cell,
    (right_end - greatest(padding, 0) - this.x1 - needed) / em as spare_on_right,
    (this.frame_width - room_right - this.x1 - needed) / em as spare_to_longest,
    (column_width - width - needed) / em as spare_in_column,
    (right_end - this.x1 - padding) / em as room_on_right,
    (full_width - width) / em as room_in_cell,
    (full_width - width - first_letter) / em as spare_for_letter,
    (full_width - width - next.x1 + next.x0) / em as spare_for_line,
    full_width / em as cell_width,
    next.first_word / em as first_word,
    -- Indents, alignment and spacing.
    (next.x0 - this.x0) / em as indent_step,
    (this.x0 - room_left) / em as indent_before,
    (next.x0 - room_left) / em as indent_after,
    off_centre / em as off_centre,
    abs(this.x1 - next.x1) / em as right_step,
    this.widest_gap / em as widest_gap,
    (gap - min(gap) over (partition by this.doc_id, this.cell_id)) / em as extra_gap,
    (gap - quantile_disc(gap, 0.3) over same_size) / em as unusual_gap,
    gap / em as gap,
    this.runs[-1].style <> next.style as style_changes,
    this.side <> next.side or this.angle <> next.angle as is_parted,
    this.space_after,
    ends_spaced,
    next.space_before,
    -- The words.
    last_class,
    first_class,
    length(text_before) as length_before,
    length(text_after) as length_after,
    length(text_before) - length(replace(text_before, ' ', '')) as spaces_before,
    opens_item(text_before) as item_before,
    opens_item(text_after) as item_after,
    regexp_matches(text_before, '[(（《“«【][^)）》”»】]*$') as leaves_bracket_open,
    regexp_matches(text_after, '^[^(（《“«【]*[)）》”»】]') as closes_bracket,
    regexp_matches(text_after, '^[^，。,.；;]{1,12}[:：]') as label_after,
    this.line + 2 = n_lines as ends_cell,
    is_figure(text_before) as figure_before,
    is_figure(text_after) as figure_after
from measured
window same_size as (partition by this.doc_id, fragment_of(this.cell_id), em)
