-- A part whose first row is the rest of the row that ended the page before.
with pairs as (
    select
        seams.*,
        font_size(up_cell.style) as em,
        up_cell.row_span > 1 or down_cell.row_span > 1 as is_merged,
        up_has_text and down_has_text and not is_merged as both_speak,
        -- Only a full line wraps; the model alone assumes that the two lines share a cell.
        both_speak and length(up_cell.raw_text) > 3 and (
            wrap >= 0.5 and is_full
            or up_cell.n_lines > 1 and regexp_matches(text_before, '[:：,，、]$')
        ) as wraps,
        both_speak and not wraps and up_cell.n_lines = 1 and not is_full as is_complete,
        -- Text set at the top of its cell, with two lines' room to spare, did not run out of room.
        up_cell.room_below > greatest(2.6 * em + 4, up_cell.room_above + 6) as ends_early,
        up_cell.n_lines = 1 and is_numeric(up_cell.raw_text) and is_numeric(down_cell.raw_text)
            as are_figures,
        both_speak and (ends_early or are_figures or is_restated) as starts_afresh
    from seams
    left join line_joins using (doc_id, cell_id, line)
),

counted as (
    select
        doc_id,
        fragment_id,
        count_if(up_cell is null or down_cell is null) as n_unpaired,
        count_if(starts_afresh) as n_afresh,
        count_if(wraps) as n_wrapping,
        count_if(both_speak and not wraps) as n_breaking,
        count_if(is_complete) as n_complete,
        count_if(up_has_text and not down_has_text and not is_merged) as n_silent,
        count_if(not up_has_text and down_has_text and not is_merged) as n_late,
        count_if(down_has_text) as n_speaking,
        bool_or(down_cell.col = 0 and not down_has_text and not is_merged) as lacks_anchor,
        coalesce(max(up_cell.n_lines) filter (both_speak), 0) as n_lines,
        max(up_cell.y1 - up_cell.y0) filter (not is_merged) as upper_height,
        min(down_cell.y1 - down_cell.y0) as lower_height,
        max(em) as em
    from pairs
    group by doc_id, fragment_id
)

select doc_id, fragment_id
from counted
join links using (doc_id, fragment_id)
semi join (from chained_parts where continues and seam_holds) using (doc_id, fragment_id)
-- A row is cut only where its page is full, but for the few lines that widow control moves.
where n_unpaired = 0 and n_afresh = 0 and room_left < 4 * em + 15 and case
    when n_speaking = 0 then n_silent > 0 and lower_height < 0.8 * upper_height
    when n_speaking = 1 and lacks_anchor then true
    -- Otherwise the cells vote. A long row seldom ends just where its page does.
    else 2 * n_silent + 1.5 * n_wrapping + if(n_lines >= 5 and room_left < em, 1.5, 0)
        > n_breaking + 2 * n_complete + n_late
end
