-- A cell of a fragment, with its printed lines and the room that they leave on each side.
with lines as (
    select
        doc_id,
        cell_id,
        count(*) as n_lines,
        max(len(runs)) > 1 or min(style) <> max(style) as is_mixed,
        min(indent) as least_indent,
        min(x0) as room_left,
        min(frame_width - x1) as room_right,
        min(y0) as room_above,
        min(frame_height - y1) as room_below,
        max(x1 - x0) as widest_line,
        max(abs(x0 + x1 - frame_width)) as off_centre,
        max(frame_width - x1) - min(frame_width - x1) as ragged_right,
        max(x0) - min(x0) as ragged_left
    from cell_lines
    group by doc_id, cell_id
),

-- Most cells have one line, and an ordered aggregate is slow.
stacked as (
    select doc_id, cell_id, string_agg(text, chr(10) order by line) as text
    from cell_lines
    semi join (from cell_lines where line = 1) using (doc_id, cell_id)
    group by doc_id, cell_id
)

select
    cells.*,
    coalesce(stacked.text, first_lines.text, '') as raw_text,
    coalesce(n_lines, 0) as n_lines,
    coalesce(style, 0) as style,
    coalesce(angle, 0) as angle,
    lines.* exclude (doc_id, cell_id, n_lines)
from fragment_cells as cells
left join lines using (doc_id, cell_id)
left join (from cell_lines where line = 0) as first_lines using (doc_id, cell_id)
left join stacked using (doc_id, cell_id)
