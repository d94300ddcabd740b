-- A row of a time series, from that of its units down to its first date. It describes the series,
-- as with how many entries each has, and holds none of their figures.
with stubs as (
    select
        table_id, row, row_kind,
        date is not null or value is not null and is_year_heading(text) as is_dated,
        row < max_header_rows() and names_unit_column([text]) as holds_units
    from cells
    where row < 200 and col = 0 and text <> ''
)

select table_id, row
from stubs
where table_id in (select table_id from stubs where holds_units)
window whole as (partition by table_id)
qualify row_kind = 'body' and count_if(is_dated) over whole > count(*) over whole / 2
    and row >= min(row) filter (holds_units) over whole
    and row < min(row) filter (is_dated) over whole
