-- A cell of a table, with its lines mended and its parts on different pages joined.
-- Most cells are one line in one style, and need no assembling.
with composite_cells as materialized (
    select
        doc_id,
        whole_id,
        max(cell_id) filter (adds_text) as last_cell_id,
        -- The part that shows the text gives the cell its look and its place on a page.
        coalesce(min(cell_id) filter (adds_text), whole_id) as shown_id,
        min(row) as whole_row,
        max(row_end) as whole_end,
        bit_or(borders) as whole_borders
    from placed_cells
    semi join (
        select doc_id, whole_id from placed_cells where cell_id <> whole_id or n_lines > 1 or is_mixed
        union all
        select doc_id, whole_id from overflow_lines
    ) using (doc_id, whole_id)
    group by doc_id, whole_id
),

lines as (
    select
        doc_id,
        whole_id,
        cell_id,
        line,
        lines.text,
        runs,
        lines.style,
        is_mixed,
        line < n_lines - 1 or cell_id < last_cell_id and overflowing.doc_id is null as has_next,
        if(has_next, coalesce(separator, chr(10)), '') as ending,
        if(has_next and drops_hyphen, lines.text[:-2], lines.text) || ending
            as mended
    from placed_cells as cells
    join composite_cells using (doc_id, whole_id)
    join cell_lines as lines using (doc_id, cell_id)
    left join line_joins using (doc_id, cell_id, line)
    left join (select distinct doc_id, cell_id from overflow_lines) as overflowing
        using (doc_id, cell_id)
    where adds_text
    union all by name
    select
        doc_id, whole_id, cell_id, line, text, style,
        [{length: length(text)::integer, style: style}] as runs,
        opening || text || if(
            cell_id < last_cell_id and line = max(line) over (partition by doc_id, cell_id),
            if(ends_clause(text), chr(10), wrap_beside(text[-1])),
            ''
        ) as mended
    from overflow_lines
    join composite_cells using (doc_id, whole_id)
),

texts as (
    select
        doc_id,
        whole_id,
        list_sort(list({cell_id: cell_id, line: line, text: text, mended: mended, runs: runs}))
            as lines,
        bool_or(is_mixed) or min(style) <> max(style) as is_mixed
    from lines
    group by doc_id, whole_id
),

joined_cells as (
    select
        cells.* replace (
            coalesce(whole_row, row) as row,
            coalesce(whole_end, row_end) as row_end,
            coalesce(whole_borders, borders) as borders
        ),
        if(adds_text, raw_text, '') as own_text
    from placed_cells as cells
    left join composite_cells using (doc_id, whole_id)
    where cell_id = coalesce(shown_id, cell_id)
)

select
    doc_id,
    chain_id,
    row,
    col,
    row_end - row as row_span,
    col_end - col as col_span,
    coalesce(array_to_string([line.mended for line in lines], ''), own_text) as text,
    coalesce(array_to_string([line.text for line in lines], chr(10)), own_text) as raw_text,
    -- Whatever mending adds to a line or takes from it goes to the line's last run.
    if(texts.is_mixed, flatten([
        list_append(line.runs[:-2], {
            length: (line.runs[-1].length + length(line.mended) - length(line.text))::integer,
            style: line.runs[-1].style
        })
        for line in lines
    ]), null) as runs,
    style,
    fill,
    borders,
    angle,
    depth,
    is_section,
    -- Alignment shows in the room, in points, around the lines. Full lines are centred by chance.
    case
        when n_lines = 0 then 'left'
        when depth > 0 and col_end - col = 1 and not is_figure(own_text) then 'left'
        -- Accounts set the currency sign at a cell's left and the amount at its right.
        when not has_left(borders)
            and regexp_matches(own_text, '^\p{Sc} [-−—(.,\d) ]+$') then 'right'
        when off_centre < 4 and (n_lines = 1 or ragged_left > 1 or room_left > 8) then 'center'
        when room_right + 3 < room_left and room_right < 15 and ragged_right < 2 then 'right'
        -- A rule may run on far past an unruled table's last column.
        when room_left > 15 and is_figure(own_text) then 'right'
        else 'left'
    end as align,
    -- A paragraph's first line may be indented alone. Under 3 points is a letter's side bearing.
    if(align = 'left' and least_indent >= 3, round(least_indent), 0)::integer as indent,
    case
        when n_lines = 0 or abs(room_above - room_below) < 0.7 * font_size(style) then 'center'
        when room_above < room_below then 'top'
        else 'bottom'
    end as valign,
    page,
    turn,
    x0, y0, x1, y1
from joined_cells
left join texts using (doc_id, whole_id)
