-- A part whose first row is the rest of the row that ended the page before.
with pairs as (
    select
        seams.*,
        coalesce(wrap, 0) as wrap,
        up_cell.row_span > 1 or down_cell.row_span > 1 as is_merged,
        up_has_text and down_has_text and not is_merged as both_speak,
        -- Text goes on overleaf only if it ran out of room, and a figure is not broken in two.
        both_speak and (
            up_cell.room_below > 2.6 * font_size(up_cell.style) + 4
            and up_cell.room_below > up_cell.room_above + 6
            or is_figure(up_cell.raw_text) and is_figure(down_cell.raw_text) and wrap < 0.9
            or squeezed(up_cell.raw_text) = squeezed(down_cell.raw_text)
        ) as starts_afresh
    from seams
    left join line_joins as joins
        on joins.doc_id = seams.doc_id and joins.cell_id = up_cell.cell_id
        and joins.line = up_cell.n_lines - 1
),

counted as (
    select
        doc_id,
        fragment_id,
        count_if(up_cell is null or down_cell is null) as n_unpaired,
        count_if(starts_afresh) as n_afresh,
        count_if(both_speak and wrap >= 0.5) as n_wrapping,
        count_if(both_speak and wrap < 0.5) as n_breaking,
        count_if(both_speak and wrap < 0.5 and up_cell.n_lines = 1) as n_short,
        count_if(up_has_text and not down_has_text and not is_merged) as n_silent,
        count_if(not up_has_text and down_has_text and not is_merged) as n_late,
        count_if(down_has_text) as n_speaking,
        max(up_cell.y1 - up_cell.y0) filter (not is_merged) as upper_height,
        min(down_cell.y1 - down_cell.y0) as lower_height,
        max(font_size(up_cell.style)) as em
    from pairs
    group by doc_id, fragment_id
)

select doc_id, fragment_id
from counted
join links using (doc_id, fragment_id)
semi join (from chained_parts where continues and seam_holds) using (doc_id, fragment_id)
where n_unpaired = 0 and n_afresh = 0 and room_left < 4 * em + 15 and (
    n_speaking > 0 and 2 * n_silent + 1.5 * n_wrapping - n_breaking - 2 * n_short - n_late > 0
    or n_speaking = 0 and n_silent > 0 and lower_height < 0.8 * upper_height
)
