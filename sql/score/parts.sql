-- A part: a fragment that may be a table or part of one, in reading order. Page furniture and
-- charts are left out.
with contents as (
    select
        doc_id,
        fragment_id,
        count(*) as n_cells,
        mode(font_size(style) order by cell_id) filter (n_lines > 0) as size,
        count_if(n_lines > 0) as n_filled,
        n_filled / n_cells as share_filled,
        count_if(n_lines > 0 and row = 0) / count_if(row = 0) as top_filled,
        count_if(n_lines > 0 and col = 0) / count_if(col = 0) as side_filled,
        bool_or(has_top(borders) or has_bottom(borders)) as has_horizontal_rules,
        count_if(n_lines > 0 and not is_ruled and is_program_text(raw_text)) as n_code,
        -- Numbers in the margin count the lines, where a table's would have a heading.
        count_if(col = 0 and not is_ruled and regexp_full_match(raw_text, '[\d\n]+')) as n_numbered,
        count_if(col > 0 and not is_ruled and is_figure(raw_text)) as n_figures,
        sum(n_lines) filter (col = 1) > 2 * sum(n_lines) filter (col = 0) as has_paragraphs,
        -- Boxes tied by arrows leave a grid's sides half drawn, and its cells half closed.
        count_if(row > 0 and not has_top(borders) or col > 0 and not has_left(borders))
            as n_unclosed,
        list_count([
            side for side in [
                avg(has_top(borders)::integer) filter (row = 0),
                avg(has_right(borders)::integer) filter (col + col_span = n_cols),
                avg(has_bottom(borders)::integer) filter (row + row_span = n_rows),
                avg(has_left(borders)::integer) filter (col = 0)
            ] if side not in (0, 1)
        ]) as n_broken_sides
    from printed_cells
    join (select doc_id, fragment_id, n_rows, n_cols, is_ruled from fragments)
        using (doc_id, fragment_id)
    group by doc_id, fragment_id
),

kept as (
    select
        *,
        -- Shapes cross a chart's mostly empty grid. A blank form, struck through, has a header.
        is_ruled and not is_named(is_table) and n_strays > 0
        and (share_filled < 0.4 or n_strays > n_filled)
        and not (top_filled = 1 and n_cols > 2 and n_strays < 3) as is_chart,
        n_cells <= 6 and (n_broken_sides >= 2 or n_strays >= n_filled)
        -- Framed panels side by side, or a page's border with a tab.
        or n_rows = 1 and n_cols = 2 and y1 - y0 > 100
        or n_broken_sides + n_unclosed >= 4 and share_filled < if(top_filled < 1, 0.65, 0.25)
        -- Boxes within boxes share few edges, so their grid has far more slots than cells.
        or n_unclosed >= 4 and share_filled < 0.5 and n_cells < n_rows * n_cols / 3
            as is_diagram,
        n_code > 0.4 * n_filled
        or n_numbered = n_rows and n_filled <= 2.2 * n_rows and n_figures < n_rows / 2
        and has_paragraphs is not true as is_listing,
        -- A lone box, an empty grid or bare verticals count only as the rest of a table.
        if(
            is_ruled,
            n_filled >= if(n_cols = 1, 4, 2) and has_horizontal_rules and not is_diagram
            and (share_filled >= 0.3 or greatest(top_filled, side_filled) >= 0.5),
            is_table >= 0.5 and n_rows > 1 and not is_listing
        ) or is_named(is_table) as stands_alone
    from fragments
    join contents using (doc_id, fragment_id)
    anti join furniture using (doc_id, fragment_id)
    where not is_chart
),

nested as (
    select
        held.doc_id,
        held.fragment_id,
        -- How far it lies within the outermost part that holds it.
        max(held.y0 - holder.y0) as inset_above,
        max(holder.y1 - held.y1) as inset_below
    from kept as held
    join kept as holder
        on held.doc_id = holder.doc_id and held.page = holder.page and held.turn = holder.turn
        and holder.x0 < held.x0 and held.x1 < holder.x1
        and holder.y0 < held.y0 and held.y1 < holder.y1
    group by held.doc_id, held.fragment_id
),

-- Parts that stand side by side share a band, and are read from left to right.
banded as (
    select
        kept.*,
        nested.doc_id is not null as is_nested,
        inset_above,
        inset_below,
        coalesce(y0 + overlap_tolerance() >= max(y1) over above, true) as opens_band
    from kept
    left join nested using (doc_id, fragment_id)
    window above as (
        partition by doc_id, page, nested.doc_id is null order by y0, fragment_id
        rows between unbounded preceding and 1 preceding
    )
),

placed as (
    select
        *,
        max(y0) filter (opens_band) over (
            partition by doc_id, page, is_nested order by y0, fragment_id
        ) as band
    from banded
)

select
    doc_id, fragment_id, page, turn, x0, y0, x1, y1, n_rows, n_cols, col_edges,
    [col_edges[i + 1] - col_edges[i] for i in range(1, n_cols + 1)] as widths,
    n_cells < n_rows * n_cols as has_merges,
    n_cells, n_filled, n_strays, n_broken_sides + n_unclosed > 0 as is_unclosed,
    extents, size, header_rows, is_ruled, is_right, stands_alone,
    is_nested, inset_above, inset_below,
    row_number() over (partition by doc_id order by page, band, x0, fragment_id) as position
from placed
left join text_extents using (doc_id, fragment_id)
