-- A line of a field, as a line of a cell. No gap is measured across a page break.
select
    * exclude (frame, em) replace (if(page = lag(page, 1, page) over field, y0, null) as y0),
    frame as side, -- no line wraps into another cell
    null::float as frame_height,
    0::float as indent
from field_lines
window field as (partition by cell_id order by line)
