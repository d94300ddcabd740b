-- Tolerances and small functions for positions, styles and ids.

-- Points by which two edges may differ and still be one; the gap of a double rule.
create macro edge_tolerance() as 3.5;
create macro is_near(a, b) as abs(a - b) <= edge_tolerance();
-- Points by which something may overlap a part and still lie above or below it.
create macro overlap_tolerance() as 2;
-- Points around a cell's text, as in Word. The line break model expects some around any text.
create macro cell_padding() as 5.4;

-- A header lies within this many rows of a table's top.
create macro max_header_rows() as 8;
-- A row's label lies within this many columns of its left end.
create macro max_label_cols() as 3;

-- Compare the extents of two columns (see score/text_extents.sql), where `b` is printed `shift`
-- points to the right of `a`. A negative overlap is a distance.
create macro extent_overlap(a, b, shift) as
    least(a.x1, b.x1 - shift) - greatest(a.x0, b.x0 - shift);
create macro nearest_extent(extents, b, shift) as
    list_max([{overlap: extent_overlap(a, b, shift), extent: a} for a in extents]).extent;
-- How many lower columns share a left end, a right end or a middle with an upper one.
create macro count_aligned(upper_extents, lower_extents, shift) as len([
    b for b in lower_extents if list_bool_or([
        is_near(a.x0, b.x0 - shift) or is_near(a.x1, b.x1 - shift)
        or is_near(a.x0 + a.x1, b.x0 + b.x1 - 2 * shift)
        for a in upper_extents
    ])
]);
-- Where a line may start in each column of a part: from its edge to a list's indent past its text.
create macro column_starts(part) as [
    {low: part.col_edges[extent.col + 1] - edge_tolerance(), high: extent.x0 + 2.5 * part.size}
    for extent in part.extents
];
create macro column_at(starts, x) as
    list_max([if(x between start.low and start.high, i - 1, null) for start, i in starts]);

-- A box that was measured on a page turned by `turn`, and levelled, on the page as that is
-- displayed. The page's size is that of its upright view, which a sideways table need not share.
create macro unturned_box(x0, y0, x1, y1, turn, shown_width, shown_height) as case turn
    when 0 then [x0, y0, x1, y1]
    when 1 then [shown_width - y1, x0, shown_width - y0, x1]
    when 2 then [shown_width - x1, shown_height - y1, shown_width - x0, shown_height - y0]
    else [y0, shown_height - x1, y1, shown_height - x0]
end;
-- The box around one that leans clockwise about (x, y). engine/pdf/skew.py goes the other way.
create macro skewed_box(box, cos, sin, x, y) as [
    x + cos * (box[1] - x) - sin * (box[if(sin > 0, 4, 2)] - y),
    y + cos * (box[2] - y) + sin * (box[if(sin > 0, 1, 3)] - x),
    x + cos * (box[3] - x) - sin * (box[if(sin > 0, 2, 4)] - y),
    y + cos * (box[4] - y) + sin * (box[if(sin > 0, 3, 1)] - x)
]::float[];
create macro shown_box(x0, y0, x1, y1, turn, skew, shown_width, shown_height) as if(
    skew <> 0,
    [
        skewed_box(level.box, level.cos, level.sin, level.x, level.y)
        for level in [{
            box: unturned_box(x0, y0, x1, y1, turn, shown_width, shown_height),
            cos: cos(radians(skew)), sin: sin(radians(skew)),
            x: shown_width / 2, y: shown_height / 2
        }]
    ][1],
    unturned_box(x0, y0, x1, y1, turn, shown_width, shown_height)
);
create macro displayed_box(x0, y0, x1, y1, turn, page_turn, skew, width, height) as shown_box(
    x0, y0, x1, y1, turn, skew,
    if(page_turn % 2 = 0, width, height), if(page_turn % 2 = 0, height, width)
);

-- The packed integers of engine/style.py, and the ids of jobs/stages/relations.py.
create macro font_size(style) as (style >> 28 & 1048575) / 2;
create macro is_bold(style) as style >> 24 & 1 = 1;
create macro is_struck(style) as style >> 49 & 1 = 1;
create macro has_strike(style, runs) as
    if(runs is null, is_struck(style), list_bool_or([is_struck(run.style) for run in runs]));
create macro is_partly_struck(runs) as runs is not null
    and list_bool_or([is_struck(run.style) for run in runs])
    and not list_bool_and([is_struck(run.style) for run in runs]);
-- A sheet's cell has one style, so its text marks a struck part: ~~100~~ 900.
create macro has_struck_mark(text) as contains(text, '~~') and regexp_matches(text, '~~[^~]+~~');
create macro without_rules(style) as style & ((1::bigint << 48) - 1);
create macro has_top(borders) as borders & 1 > 0;
create macro has_right(borders) as borders & 2 > 0;
create macro has_bottom(borders) as borders & 4 > 0;
create macro has_left(borders) as borders & 8 > 0;
create macro is_named(is_table) as is_table > 1; -- by a person: see engine/extracted.py
create macro fragment_of(cell_id) as cell_id >> 20;
create macro table_key(doc_id, number) as doc_id::bigint << 32 | number; -- see IntegerIds
