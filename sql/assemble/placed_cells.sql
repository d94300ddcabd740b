-- A printed cell at its place in its table. Cells that a page break cut apart share a `whole_id`.
with shifted_parts as (
    select
        chained_parts.*,
        cut_rows.doc_id is not null as is_cut,
        sum(n_rows - n_dropped - is_cut::integer) over earlier - n_rows as row_shift
    from chained_parts
    left join cut_rows using (doc_id, fragment_id)
    window earlier as (partition by doc_id, chain_id order by position)
),

-- Tables whose first column has merged cells below the header.
grouped_tables as (
    select distinct doc_id, chain_id, true as has_groups
    from printed_cells
    join chained_parts using (doc_id, fragment_id)
    where col = 0 and row_span > 1 and (row > 0 or continues) and row >= n_dropped
),

-- Parts that open with sub-headings, which divide a heading at the foot of the page before.
cut_headers as (
    select doc_id, fragment_id, true as cuts_header
    from joined_facing_cells
    group by doc_id, fragment_id
    having max(up_cell.row) < 3 and min(down_cell.row) = 0
        and count_if(up_cell is null and down_has_text) > count_if(down_cell is null)
        and bool_or(down_cell is null and up_has_text)
        and not bool_or(is_figure(up_cell.raw_text))
),

-- A cell at the top of a part that is the rest of the cell above it.
continuations as (
    select
        doc_id,
        down_cell.cell_id,
        up_cell.cell_id as up_id,
        down_has_text and (is_cut or not is_restated) as adds_text
    from joined_facing_cells
    join shifted_parts using (doc_id, fragment_id)
    left join grouped_tables using (doc_id, chain_id)
    left join cut_headers using (doc_id, fragment_id)
    where is_aligned and case
        when is_cut or down_cell.row < n_dropped then true
        when cuts_header and up_has_text and (not down_has_text or wrap > 0.5 and is_full) then true
        -- A merge goes on into a blank.
        when not down_has_text then
            up_cell.row_span > 1
            or down_cell.row_span > 1 and (up_has_text or up_cell.row <= 1)
            or up_has_text and down_cell.col = 0 and has_groups
        when up_cell.row_span = 1 and down_cell.row_span = 1 then false
        -- A merge's label is printed on the later page, or runs on in mid-sentence. One that is
        -- printed on both pages labels two cells, unless no rule closes them.
        when not up_has_text then true
        when is_restated then not is_figure(up_cell.raw_text)
            and not (has_bottom(up_cell.borders) or has_top(down_cell.borders))
        else wrap > 0.8 and up_cell.room_below < font_size(up_cell.style)
            or runs_on(up_cell.raw_text, down_cell.raw_text)
    end
),

placed as (
    select
        cells.* exclude (row, col, row_span, col_span),
        parts.chain_id,
        page,
        turn,
        -- A cut row keeps the cells that it began with; a blank that continues none starts below.
        greatest(cells.row, n_dropped + (is_cut and up_id is null)::integer) as first_row,
        (first_row + row_shift)::integer as row,
        (row + row_span + row_shift)::integer as row_end,
        left_edge.col,
        right_edge.col_end,
        up_id,
        n_lines > 0 and coalesce(adds_text, row >= n_dropped) as adds_text
    from printed_cells as cells
    join shifted_parts as parts using (doc_id, fragment_id)
    left join continuations using (doc_id, cell_id)
    join table_edges as left_edge
        on left_edge.doc_id = cells.doc_id and left_edge.base = parts.base
        and left_edge.edge = cells.col
    join table_edges as right_edge
        on right_edge.doc_id = cells.doc_id and right_edge.base = parts.base
        and right_edge.edge = cells.col + col_span
    where cells.row + row_span > first_row
),

-- Each cut cell continues the nearest whole one above it.
cut as (
    select doc_id, cell_id, max(cell_id) filter (up_id is null) over above as whole_id
    from placed
    semi join (
        select doc_id, unnest([cell_id, up_id]) as cell_id from continuations
    ) using (doc_id, cell_id)
    window above as (partition by doc_id, chain_id, col order by cell_id)
)

select placed.* exclude (up_id, first_row), coalesce(whole_id, cell_id) as whole_id
from placed
left join cut using (doc_id, cell_id)
