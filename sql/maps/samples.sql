-- One of the `sampled` tables, with the cells of its first body rows.
with first_cells as (
    select
        table_id, row, col,
        left(text, $n_characters) as text,
        coalesce(value, {suffixed_figure}) as figure,
        date is not null as is_date
    from cells
    join sampled using (doc_id, table_id)
    where row_kind = 'body' and row < $n_rows and not regexp_full_match(text, '|' || $dash)
)

select table_id, list((row, col, text, figure, is_date) order by row, col)
from first_cells
group by table_id
having count(figure) > 0
