-- One of the `sampled` tables, with the cells of its first body rows.
select
    table_id,
    list((row, col, left(text, $n_characters), value, date is not null) order by row, col)
from cells
join sampled using (doc_id, table_id)
where row_kind = 'body' and row < $n_rows and not regexp_full_match(text, '|' || $dash)
group by table_id
having count(value) > 0
