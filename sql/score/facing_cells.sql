-- A cell at the top of a candidate's lower part, below any repeated header, and the cell directly
-- above it at the foot of the upper part. Either is null where the other has no counterpart.
with lower_cells as (
    select
        doc_id,
        fragment_id,
        cells as down_cell,
        -- What is left of a header cell that reaches below the repeated rows has no new text.
        cells.row < n_repeated as is_remnant,
        case
            when by_number then up.col_edges[col + 1]
            when by_text then up.col_edges[upper_cols[col + 1] + 1]
            else cells.x0 - shift
        end as x0,
        case
            when by_number then up.col_edges[col + col_span + 1]
            when by_text then up.col_edges[upper_cols[col + col_span] + 2]
            else cells.x1 - shift
        end as x1
    from matched_candidates
    join printed_cells as cells using (doc_id, fragment_id)
    where cells.row <= n_repeated and n_repeated < cells.row + row_span
),

upper_cells as (
    select links.doc_id, links.fragment_id, cells as up_cell
    from matched_candidates as links
    join printed_cells as cells
        on cells.doc_id = links.doc_id and cells.fragment_id = up.fragment_id
    where cells.row + row_span = up.n_rows
)

select
    coalesce(lower_cells.doc_id, upper_cells.doc_id) as doc_id,
    coalesce(lower_cells.fragment_id, upper_cells.fragment_id) as fragment_id,
    up_cell,
    down_cell,
    -- The upper cell's last line, by which line_joins knows the break.
    up_cell.cell_id,
    up_cell.n_lines - 1 as line,
    up_cell.n_lines > 0 as up_has_text,
    down_cell.n_lines > 0 and not is_remnant as down_has_text,
    without_spaces(up_cell.raw_text) = without_spaces(down_cell.raw_text) as is_restated
from lower_cells
full join upper_cells
    on lower_cells.doc_id = upper_cells.doc_id
    and lower_cells.fragment_id = upper_cells.fragment_id
    and is_near(x0, up_cell.x0) and is_near(x1, up_cell.x1)
