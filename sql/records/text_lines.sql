-- A printed line of a PDF, or its part between wide gaps, in reading order: down the page, and cell
-- by cell in a ruled table.
-- Its box is measured in its frame, which is its cell or the page's text area, as in cell_lines.
with furniture_bands as (
    select
        doc_id,
        page,
        list({
            top: furniture.y0 - overlap_tolerance(),
            bottom: coalesce(fragments.y1, furniture.y0) + overlap_tolerance()
        }) as bands
    from furniture
    left join fragments using (doc_id, page, fragment_id)
    group by doc_id, page
),

free_lines as (
    select
        page_lines.*,
        min(y0) over (partition by doc_id, page, printed_line) as line_top,
        round(width) as page_width,
        coalesce(list_bool_or([y0 between b.top and b.bottom for b in bands]), false)
            as is_furniture
    from page_lines
    join pages using (doc_id, page)
    left join furniture_bands using (doc_id, page)
),

-- Quantiles, so that a stamp in the margin of a long document does not widen its text area.
extents as (
    select doc_id, page_width, quantile_disc(x0, 0.02) as x0, -quantile_disc(-x1, 0.005) as x1
    from free_lines
    where not is_furniture
    group by doc_id, page_width
),

-- The longest lines show the right margin if several agree. Otherwise it mirrors the left one.
text_areas as (
    select
        doc_id,
        page_width,
        extents.x0 - cell_padding() as area_left,
        if(
            count(*) filter (lines.x1 > 0.95 * extents.x1) >= 3 and extents.x1 > 0.6 * page_width,
            extents.x1,
            greatest(extents.x1, page_width - extents.x0)
        ) + cell_padding() as area_right
    from free_lines as lines
    join extents using (doc_id, page_width)
    group by doc_id, page_width, extents.x0, extents.x1
),

-- The tables whose text page_lines leaves out: see engine/pdf/whole_page.py.
ruled_cells as (
    select
        doc_id, page, fragment_id, cell_id, row, col, n_lines,
        fragments.y0 as grid_top,
        cells.y0 as cell_top, cells.x0 as box_left, cells.x1 as box_right,
        n_lines = 1 and row_number() over leftward = 2 and lag(n_lines) over leftward > 0
            as is_label
    from printed_cells as cells
    join fragments using (doc_id, fragment_id)
    join pages using (doc_id, page, turn)
    semi join read_documents using (doc_id)
    where is_ruled
    window leftward as (partition by doc_id, fragment_id, row order by col desc)
    qualify count(*) over (partition by doc_id, fragment_id) > 1
),

every_line as (
    select
        free_lines.* exclude (page_width) replace (
            (x0 - coalesce(area_left, 0))::float as x0, (x1 - coalesce(area_left, 0))::float as x1
        ),
        coalesce(area_right - area_left, page_width)::float as frame_width,
        free_lines.x0 as box_left, free_lines.x1 as box_right,
        y0 as top, line_top as block_top, 0::bigint as frame, 0 as row, 0 as col, 0 as line,
        0 as angle,
        false as is_label
    from free_lines
    left join text_areas using (doc_id, page_width)
    union all by name
    select
        cell_lines.* exclude (cell_id, side, frame_height),
        page, row, col, is_label, box_left, box_right,
        cell_top + cell_lines.y0 as top,
        grid_top as block_top,
        cell_id as frame,
        furniture.doc_id is not null as is_furniture
    from cell_lines
    join ruled_cells using (doc_id, cell_id)
    left join furniture using (doc_id, page, fragment_id)
)

select
    doc_id, page, top, text, is_furniture, is_label, frame, frame_width, x0, y0, x1, y1, angle,
    first_word, widest_gap, space_before, space_after, style, runs,
    greatest(font_size(style), 1) as em,
    box_left, box_right,
    fragment_of(frame) as "table",
    top / height as depth,
    dense_rank() over (order by doc_id, page, block_top, fragment_of(frame), row) as band,
    runs[1].length as first_run,
    is_bold(style) as is_bold,
    has_strike(style, runs) as is_struck,
    null::varchar as figure,
    false as is_sheet
from every_line
join pages using (doc_id, page)
order by doc_id, page, block_top, fragment_of(frame), row, col, line, x0
