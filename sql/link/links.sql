-- A candidate, and whether its parts are joined. Each reason that holds adds its weight, and the
-- sum must pass 1. Lengths are in points.
with compared as (
    select
        *,
        same_widths or lines_up as columns_match,
        lines_up and not same_widths as lines_up_only,
        n_shared_edges = least(up.n_cols, down.n_cols) + 1 as edges_nest,
        not columns_match and same_span as same_span_only,
        not (columns_match or same_span) and n_shared_edges > 2 as same_inner_edges_only,
        -- Under a heading row, one table may start a new count.
        next_serial.serial = 1 and next_serial.row = n_repeated
        and last_serial.row >= up.n_rows - if(n_repeated > 0, 2, 1) as serials_restart,
        up.has_merges or down.has_merges as is_form,
        -- Columns of figures under no headings open no table, however early the page before ends.
        same_widths and down.n_cols > 2 and opens_with_figures and ends_with_total is not true
            as lacks_headings,
        if(lacks_headings, 0, room_left - next_row_height) as room_to_spare,
        down.is_nested and bool_or(not down.is_nested and first_column_continues)
        over (partition by doc_id, down.page) is not true as is_in_other_cell
    from link_evidence
),

weighed as (
    select
        *,
        list_filter(
            [
                (is_forced, 100, 'forced by a correction'),
                (is_forbidden, -100, 'forbidden by a correction'),
                (same_widths and up.n_cols > 1, 4, 'same column widths'),
                (same_widths and up.n_cols = 1, 2, 'same width'),
                (lines_up_only, 3.5, 'the text lines up in columns'),
                (same_span_only and edges_nest, 3, 'one part lacks some column edges'),
                (same_span_only and not edges_nest, 1, 'same margins'),
                (same_span_only and not edges_nest and is_form, 0.5, 'merged cells hide edges'),
                (same_inner_edges_only and edges_nest, 1.5, 'shared column edges'),
                (not same_widths and by_number, 0, 'same number of columns'),
                (abs(shift) > 60, -3, 'the parts stand in different places'),
                (n_repeated > 0, 1.5, 'repeated header'),
                (says_continued, 6, 'marked as continued'),
                (next_serial.serial = last_serial.serial + 1, 3, 'serial numbers go on'),
                (first_column_continues, 1, 'empty first column continues'),
                (text_continues, 0.5, 'text continues'),
                (serials_restart, -6, 'serial numbers restart'),
                (has_caption and not says_continued, -9, 'new caption'),
                (has_text_between and not says_continued, -8, 'text between the parts'),
                (has_cell_text, 0, 'lines between the parts stand in their columns'),
                (has_lost_row, -1.5, 'a row between the parts was not read'),
                (is_in_other_cell, -100, 'nested in another cell'),
                (has_own_header, if(columns_match and up.n_rows > 2, -3.5, -1.5), 'different header'),
                (heads_other_columns, -4, 'a header over a different number of columns'),
                (has_other_columns, -15, 'the same rows under other columns'),
                (n_same > 4 and n_same >= least(up.n_rows, 8), -6, 'the same form again'),
                (room_to_spare > 40, -2.5, 'room left for the next row'),
                (room_to_spare > 150, -3.5, 'much of the page left empty')
            ]::struct(holds boolean, weight double, reason varchar)[],
            lambda fact: fact.holds
        ) as facts
    from compared
)

select
    doc_id,
    fragment_id,
    {fragment_id: up.fragment_id, page: up.page, x0: up.x0} as up,
    {position: down.position, page: down.page, x0: down.x0} as down,
    is_unruled, by_number, by_text, shift, n_repeated, room_left,
    has_cell_text, has_lost_row, opens_alike,
    coalesce(list_sum([fact.weight for fact in facts]), 0) - 1 as weight,
    weight > 0 as joined,
    is_forced and weight <= 100 as is_overruled,  -- joined only because a person said so
    [fact.reason for fact in facts] as reasons
from weighed
