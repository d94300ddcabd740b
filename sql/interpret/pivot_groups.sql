-- A label that is printed once, at `first_row`, for all the rows down to `end_row`. That is its
-- subtotal, as "East Total" is for "East", or else the next row with no name further right.
with totalled as materialized (
    select
        total.table_id, total.col, cell.text as label, max(cell.row) as first_row,
        total.row as end_row
    from (from named_cells where col < max_label_cols() and not is_header) as cell
    join (select *, group_named_by(text) as label from total_rows where label <> '') as total
        on total.table_id = cell.table_id and total.col = cell.col and total.label = cell.text
        and cell.row < total.row
    group by total.table_id, total.col, cell.text, total.row
),

-- A first column that leaves many rows blank, and names nothing twice, does not merely lack data.
stepped_tables as (
    select table_id
    from (from named_cells where col = 0 and row < 200 and not is_header)
    group by table_id
    having count_if(text = '') > count(*) / 4 and arg_min(text, row) <> ''
        and count(distinct nullif(text, '')) > 0.9 * count_if(text <> '')
),

stubs as (
    select
        table_id, row, col, row_span, text,
        has_letters(text) and length(text) > 1 and value is null and date is null as is_name,
        min(col) filter (text <> '') over own_row as first_col,
        arg_min(is_name, col) filter (text <> '') over own_row as opens_with_name
    from cells
    semi join stepped_tables using (table_id)
    where col < max_label_cols() and row_kind <> 'header'
    window own_row as (partition by table_id, row)
),

stepped as (
    select
        table_id, col, text as label, row as first_row,
        coalesce(lead(row) over (partition by table_id, col order by row), n_rows) as end_row
    from stubs
    join grid_tables using (table_id)
    where first_col <= col or opens_with_name is not true
    qualify is_name and row_span = 1 and end_row > row + 1
)

from totalled
union all
from stepped anti join totalled using (table_id, col)
