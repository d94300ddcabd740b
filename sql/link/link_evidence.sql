-- A candidate with the facts that speak for and against joining it.
with between_parts as (
    select
        links.doc_id,
        links.fragment_id,
        bool_or(says_continued(text)) as says_continued,
        bool_or(lines.page = down.page and is_caption(text) and not says_continued(text)) as has_caption,
        count_if(not is_footnote and not says_continued(text) and not states_unit(text)) as n_lines,
        min(lines.y0) filter (is_footnote and lines.page = up.page) as footnotes_top
    from columns_matched as links
    join body_lines as lines
        on lines.doc_id = links.doc_id and lines.page = up.page and lines.y0 >= up.y1 - 2
    group by all
    union all by name
    select
        links.doc_id,
        links.fragment_id,
        bool_or(says_continued(text)) as says_continued,
        bool_or(is_caption(text) and not says_continued(text)) as has_caption,
        count_if(not says_continued(text) and not states_unit(text)) as n_lines
    from columns_matched as links
    join body_lines as lines
        on lines.doc_id = links.doc_id and lines.page = down.page and lines.y1 <= down.y0 + 2
    group by all
),

text_between as (
    select
        doc_id,
        fragment_id,
        bool_or(says_continued) as says_continued,
        bool_or(has_caption) as has_caption,
        sum(n_lines) as n_lines_between,
        min(footnotes_top) as footnotes_top
    from between_parts
    group by doc_id, fragment_id
),

-- How far down a document's pages of each size are filled.
text_areas as (
    select doc_id, round(height) as page_height, quantile_cont(bottom, 0.85) as floor
    from (
        select doc_id, page, max(y1) as bottom
        from (select doc_id, page, y1 from body_lines union all select doc_id, page, y1 from parts)
        group by doc_id, page
    )
    join pages using (doc_id, page)
    group by doc_id, page_height
),

serials as (
    select
        doc_id,
        fragment_id,
        list({row: row, serial: serial_of(raw_text)} order by row) as serials
    from printed_cells
    where col = 0 and length(raw_text) < 9 and serial_of(raw_text) is not null
    group by doc_id, fragment_id
),

seam_facts as (
    select
        seams.doc_id,
        seams.fragment_id,
        bool_or(down_cell.col = 0 and up_has_text and not down_has_text) as first_column_continues,
        bool_or(wrap > 0.8 and length(text_before) > 5 and not is_figure(text_before)) as text_continues,
        bool_and(is_bold(up_cell.style)) filter (up_has_text) as ends_bold,
        bool_and(up_cell.fill >= 0) as ends_shaded
    from seams
    left join line_joins as joins
        on joins.doc_id = seams.doc_id and joins.cell_id = up_cell.cell_id
        and joins.line = up_cell.n_lines - 1
    group by seams.doc_id, seams.fragment_id
)

select
    links.*,
    coalesce(says_continued, false) as says_continued,
    coalesce(has_caption, false) as has_caption,
    coalesce(n_lines_between, 0) as n_lines_between,
    least(greatest(floor, height_of_page - greatest(down.y0, 72)), footnotes_top) - up.y1 as room_left,
    coalesce(next_row.block_height, 0) as next_row_height,
    upper_serials.serials[-1] as last_serial,
    [found for found in lower_serials.serials if found.row >= n_repeated][1] as next_serial,
    first_column_continues,
    text_continues,
    n_repeated = 0 and top_row.n_filled > 1 and not top_row.has_figures and (
        top_row.is_bold and not ends_bold or top_row.is_shaded and not ends_shaded
        or regexp_matches(top_row.wording, '^(序号|№|No\.)')
    ) as has_own_header
from columns_matched as links
left join text_between using (doc_id, fragment_id)
left join seam_facts using (doc_id, fragment_id)
left join serials as lower_serials using (doc_id, fragment_id)
left join serials as upper_serials
    on upper_serials.doc_id = links.doc_id and upper_serials.fragment_id = up.fragment_id
join (select doc_id, page, height as height_of_page from pages) as pages
    on pages.doc_id = links.doc_id and pages.page = up.page
join text_areas on text_areas.doc_id = links.doc_id and page_height = round(height_of_page)
join part_rows as top_row
    on top_row.doc_id = links.doc_id and top_row.fragment_id = links.fragment_id and top_row.row = 0
left join part_rows as next_row
    on next_row.doc_id = links.doc_id and next_row.fragment_id = links.fragment_id
    and next_row.row = n_repeated
