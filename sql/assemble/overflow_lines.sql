-- A line at a page break that the finder left out, and that goes on with a cell in the last row of
-- an unruled part. The finder takes no single column for a table.
with upper_parts as (
    select doc_id, fragment_id, n_rows, header_rows, y1
    from parts
    semi join (select doc_id, upper_id as fragment_id from lines_between where is_in_one_cell)
        using (doc_id, fragment_id)
    where not is_ruled
),

last_cells as (
    select doc_id, cell_id, fragment_id as upper_id, col, n_lines, style
    from printed_cells
    join upper_parts using (doc_id, fragment_id)
    where row + row_span = n_rows and col_span = 1 and n_lines > 0
),

headers as (
    select
        doc_id,
        fragment_id as upper_id,
        flatten(list(split(replace(raw_text, chr(10), ' '), ' '))) as header_words
    from printed_cells
    join upper_parts using (doc_id, fragment_id)
    where row < header_rows
    group by doc_id, fragment_id
),

-- The header may be printed again above the end of the cell.
below_headers as (
    select lines_between.*
    from lines_between
    left join headers using (doc_id, upper_id)
    window downward as (partition by doc_id, upper_id, page order by y0, x0)
    qualify (
        is_overleaf and not first(is_in_one_cell) over downward
        and bool_and(list_has_all(header_words, split(text, ' '))) over downward
    ) is not true
),

-- Lines are taken up to the first that does not fit.
fitted as (
    select
        lines.*,
        cell_id,
        n_lines,
        is_joined,
        font_size(lines.style) as em,
        lines.y0 - lag(lines.y1) over on_page as gap,
        is_in_one_cell and without_rules(lines.style) = without_rules(cells.style)
        and coalesce(gap < 2.2 * em, true)
        and not (is_overleaf and is_joined is true and n_repeated > 0) as fits,
        lines.y0 < 0.2 * height as is_at_top,
        greatest(max(lines.y1) filter (not is_overleaf) over whole, parts.y1) > 0.8 * height
            as reaches_foot
    from below_headers as lines
    join (select doc_id, fragment_id as upper_id, y1 from upper_parts) as parts
        using (doc_id, upper_id)
    join pages using (doc_id, page)
    left join last_cells as cells using (doc_id, upper_id, col)
    left join (select doc_id, fragment_id, joined as is_joined, n_repeated from links)
        using (doc_id, fragment_id)
    where is_cell_text or is_lost_row or not is_footnote
    window
        whole as (partition by doc_id, upper_id),
        on_page as (partition by doc_id, upper_id, page order by lines.y0, lines.x0)
),

taken as (
    from fitted
    qualify bool_and(fits is true) over (partition by doc_id, upper_id order by page, y0, x0)
)

select
    doc_id, chain_id, whole_id, cell_id, taken.page, taken.y0, taken.style, text,
    (taken.n_lines + row_number() over downward - 1)::integer as line,
    -- A new paragraph is a list item, or follows the end of a clause and a wider gap.
    if(
        opens_item or gap > 0.45 * em and ends_clause(lag(text) over downward),
        chr(10),
        wrap_beside(text[1])
    ) as opening
from (select doc_id, cell_id, chain_id, whole_id from placed_cells where adds_text)
join taken using (doc_id, cell_id)
window downward as (partition by doc_id, cell_id order by taken.page, taken.y0)
qualify is_joined
    or reaches_foot and bool_or(is_overleaf and is_at_top) over (partition by doc_id, upper_id)
