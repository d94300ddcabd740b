-- A candidate with the evidence for and against joining it.
with lines as (
    select
        lines_between.*,
        is_cell_text or is_lost_row as is_of_table,
        not (is_footnote or is_of_table or states_unit(text)) as is_body,
        earlier.doc_id is not null as is_repeated,
        is_overleaf and not is_mark and not is_repeated as is_new
    from lines_between
    left join (select distinct doc_id, page + 1 as page, text from body_lines) as earlier
        using (doc_id, page, text)
),

text_between as (
    select
        doc_id,
        fragment_id,
        -- A mark does not reach past a sentence or a new period. One that the page before has too
        -- may be a running header, and reaches past nothing new.
        bool_or(is_mark)
        and not bool_or(is_body and is_new and (ends_sentence(text) or holds_year(text)))
        and not (bool_or(is_body and is_new) and bool_and(is_repeated) filter (is_mark))
            as says_continued,
        bool_or(is_overleaf and is_caption) as has_caption,
        bool_or(is_body) as has_text_between,
        bool_or(is_cell_text) as has_cell_text,
        bool_or(is_lost_row) as has_lost_row,
        max(y1) filter (not is_overleaf and is_of_table) as cells_bottom,
        min(y0) filter (is_footnote and not is_of_table) as footnotes_top
    from lines
    group by doc_id, fragment_id
),

-- How far down a document's fuller pages of each size are filled.
text_bottoms as (
    select
        doc_id,
        page,
        height as page_height,
        quantile_cont(max(y1), 0.85) over (partition by doc_id, round(height)) as text_bottom
    from (select doc_id, page, y1 from body_lines union all select doc_id, page, y1 from parts)
    join pages using (doc_id, page)
    group by doc_id, page, height
),

serials as (
    select
        doc_id,
        fragment_id,
        list({row: row, serial: serial_of(raw_text)} order by row) as serials
    from printed_cells
    semi join part_rows using (doc_id, fragment_id)
    where col = 0 and serial_of(raw_text) is not null
    group by doc_id, fragment_id
),

facing_facts as (
    select
        doc_id,
        fragment_id,
        bool_or(down_cell.col = 0 and up_has_text and not down_has_text) as first_column_continues,
        bool_or(wrap > 0.8 and length(text_before) > 5 and not is_figure(text_before))
            as text_continues,
        bool_and(is_bold(up_cell.style)) filter (up_has_text) as ends_bold,
        bool_and(up_cell.fill >= 0) as ends_shaded,
        bool_or(up_cell.col = 0 and says_total(up_cell.raw_text)) as ends_with_total
    from facing_cells
    left join line_joins using (doc_id, cell_id, line)
    group by doc_id, fragment_id
),

-- The first row that is more than a section's label.
first_values as (
    select doc_id, fragment_id, arg_min(has_figures and has_label, row) as has_figures
    from part_rows
    where n_filled > 1 or not has_label
    group by doc_id, fragment_id
)

select
    links.*,
    coalesce(says_continued, false) as says_continued,
    has_caption,
    has_text_between,
    coalesce(has_cell_text, false) as has_cell_text,
    coalesce(has_lost_row, false) as has_lost_row,
    -- Where no page is full, the foot margin is taken to equal the head margin, or an inch.
    least(greatest(text_bottom, page_height - greatest(down.y0, 72)), footnotes_top)
    - greatest(up.y1, cells_bottom) as room_left,
    coalesce(next_row.height, 0) as next_row_height,
    upper_serials.serials[-1] as last_serial,
    [found for found in lower_serials.serials if found.row >= n_repeated][1] as next_serial,
    first_column_continues,
    text_continues,
    ends_with_total,
    is_unruled and first_values.has_figures as opens_with_figures,
    n_repeated = 0 and down.header_rows <> 0 and not opens_alike
    and top_row.n_filled > 1 and not top_row.has_figures and (
        top_row.is_bold and not ends_bold or top_row.is_shaded and not ends_shaded
        or regexp_matches(top_row.wording, '^(序号|№|No\.)')
    ) or n_repeated = 0 and down.header_rows > 1 and not opens_alike as has_own_header,
    is_unruled and n_repeated = 0 and not opens_alike and down.header_rows > 0
    and top_row.n_filled = down.n_cols and down.n_cols <> up.n_cols as heads_other_columns,
    -- A wide table goes on overleaf under other headings, with a mark or the same stub heading.
    has_other_header and (
        text_between.says_continued
        or is_unruled
        and (not is_plain_header or top_row.first_heading = upper_top_row.first_heading)
    ) as has_other_columns
from matched_candidates as links
left join text_between using (doc_id, fragment_id)
left join facing_facts using (doc_id, fragment_id)
left join first_values using (doc_id, fragment_id)
left join serials as lower_serials using (doc_id, fragment_id)
join (from part_rows where row = 0) as top_row using (doc_id, fragment_id)
left join serials as upper_serials
    on upper_serials.doc_id = links.doc_id and upper_serials.fragment_id = up.fragment_id
join text_bottoms on text_bottoms.doc_id = links.doc_id and text_bottoms.page = up.page
join part_rows as upper_top_row
    on upper_top_row.doc_id = links.doc_id and upper_top_row.fragment_id = up.fragment_id
    and upper_top_row.row = 0
left join part_rows as next_row
    on next_row.doc_id = links.doc_id and next_row.fragment_id = links.fragment_id
    and next_row.row = n_repeated
