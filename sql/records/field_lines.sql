-- A line of a field. Lines that hang in a column beside their key have that column for a frame.
with columns as (
    select
        *,
        min(x0) filter (in_column and not holds_key) over field - cell_padding() as column_left,
        max(x1) filter (in_column) over field + cell_padding() as column_right
    from members
    positional join member_lines
    window field as (partition by cell_id)
)

select * exclude (column_left, column_right) replace (
    if(in_column, greatest(x0 - column_left, cell_padding()), x0) as x0,
    if(in_column, x1 - column_left, x1) as x1,
    if(in_column, column_right - column_left, frame_width) as frame_width
)
from columns
