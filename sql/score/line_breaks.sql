-- The end of a printed line and the start of the next, in one cell or across a page break.
-- Every column after the first five is evidence for the model or the rules. Lengths are in ems.
with document_spacing as (
    -- Word prints a space after each paragraph; LibreOffice prints one only where a line wraps;
    -- browsers and TeX print none, so there a missing space says nothing.
    select
        doc_id,
        avg(if(line = n_lines - 1, space_after::integer, null)) as ends_spaced,
        avg(if(line < n_lines - 1, space_after::integer, null)) > 0.02 or ends_spaced > 0.3
            as marks_wraps
    from cell_lines
    join printed_cells using (doc_id, cell_id)
    group by doc_id
),

columns as (
    select
        doc_id, fragment_id, col, col_span,
        -- The least room that any text leaves in the fragment, and at most 8 points.
        least(min(min(least(room_left, room_right + 1))) over fragment, 8) as padding,
        max(widest_line) as column_width,
        min(room_left) as least_left,
        min(room_right) as least_right
    from printed_cells
    where n_lines > 0
    group by doc_id, fragment_id, col, col_span
    window fragment as (partition by doc_id, fragment_id)
),

cells as (
    select
        doc_id, fragment_id, cell_id, n_lines, room_left, room_right, off_centre, is_ruled,
        padding, column_width,
        -- Without rules, a cell reaches into the gaps between columns, where no text could go.
        if(is_ruled, 0, greatest(least_left - padding, 0)) as left_gutter,
        if(is_ruled, 0, greatest(least_right - padding, 0)) as right_gutter
    from (
        from printed_cells where n_lines > 1
        union all
        from printed_cells semi join facing_cells using (doc_id, cell_id) where n_lines = 1
    )
    join (select doc_id, fragment_id, is_ruled from fragments) using (doc_id, fragment_id)
    join columns using (doc_id, fragment_id, col, col_span)
),

-- Only what is needed of each line, since a pair holds all of it.
lines as not materialized (
    select
        doc_id, cell_id, line, side, angle, text, x0, y0, x1, y1, frame_width, first_word,
        widest_gap, space_before, space_after, style, runs[-1].style as last_style
    from cell_lines
),

pairs as (
    select this, next, false as crosses_page
    from lines as this
    join (from lines where line > 0) as next
        on next.doc_id = this.doc_id and next.cell_id = this.cell_id and next.line = this.line + 1
    union all
    select this, next, true
    from lines as next
    join (
        select this, down_cell.cell_id as next_id
        from lines as this
        join facing_cells using (doc_id, cell_id, line)
    ) on next.doc_id = this.doc_id and next.cell_id = next_id
    where next.line = 0
),

measured as materialized (
    select
        pairs.*,
        cells.*,
        ends_spaced,
        marks_wraps,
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
        -- A hanging indent takes its room from every line of a list item.
        if(abs(next.x0 - this.x0) < 0.5, this.x0 - room_left, 0) as hanging,
        ends_in_address(text_before) as opens_address,
        if(crosses_page, null, next.y0 - this.y1) as gap
    from pairs
    join cells on cells.doc_id = this.doc_id and cells.cell_id = this.cell_id
    join document_spacing on document_spacing.doc_id = this.doc_id
),

by_cell as (
    select doc_id, cell_id, min(gap) as least_gap, max(opens_address) as has_address
    from measured
    group by doc_id, cell_id
),

by_size as (
    select doc_id, fragment_id, em, quantile_disc(gap, 0.3) as usual_gap
    from measured
    group by doc_id, fragment_id, em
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
    (full_width - hanging - width - first_letter) / em as spare_when_indented,
    (this.frame_width - 2 * greatest(padding, 0) - width) / em as room_with_gutters,
    is_ruled,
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
    (gap - least_gap) / em as extra_gap,
    (gap - usual_gap) / em as unusual_gap,
    gap / em as gap,
    without_rules(this.last_style) <> without_rules(next.style) as style_changes,
    this.side <> next.side or this.angle <> next.angle as is_parted,
    this.space_after,
    ends_spaced,
    marks_wraps,
    next.space_before,
    -- The words.
    last_class,
    first_class,
    if(first_class = ideograph(), false, regexp_matches(text_after, '^[^ ]*\w[/.=?_@]\w'))
        as address_after,
    -- The later lines of an address show less of it.
    if(
        has_address and not contains(text_before, ' '),
        opens_address or address_after or regexp_matches(text_before, '\w[/.=?]\w'),
        opens_address
    ) as address_before,
    length(text_before) as length_before,
    length(text_after) as length_after,
    length(text_before) - length(replace(text_before, ' ', '')) as spaces_before,
    opens_item(text_before) as item_before,
    opens_item(text_after) as item_after,
    regexp_matches(text_before, '[(（《“«【][^)）》”»】]*$') as leaves_bracket_open,
    regexp_matches(text_after, '^[^(（《“«【]*[)）》”»】]') as closes_bracket,
    regexp_matches(text_after, '^[^，。,.；;]{1,12}[:：]') as label_after,
    this.line + 2 = n_lines as ends_cell,
    if(is_letter(last_class), false, is_figure(close_currency(text_before))) as figure_before,
    if(is_letter(first_class), false, is_figure(close_currency(text_after))) as figure_after
from measured
join by_cell using (doc_id, cell_id)
join by_size using (doc_id, fragment_id, em)
