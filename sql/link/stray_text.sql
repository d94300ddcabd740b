-- Text that may belong in a table, but is in none.
with dropped as (
    select doc_id, fragment_id, page
    from fragments
    anti join chained_parts using (doc_id, fragment_id)
    anti join furniture using (doc_id, fragment_id)
    where n_rows > 1 and n_cols > 1 and if(is_ruled, n_strays = 0, is_table >= 0.3)
)

select
    doc_id,
    null as table_id,
    page,
    'A grid was not taken for a table: '
    || string_agg(raw_text, ' | ' order by row, col)[:80] as detail
from printed_cells
join dropped using (doc_id, fragment_id)
where n_lines > 0
group by doc_id, fragment_id, page
having count_if(is_figure(raw_text)) >= 3 -- diagrams and blanks to fill in have few
union all
select
    doc_id, table_id, page,
    'Figures just ' || if(place < 0, 'above', 'below') || ' the table: ' || text
from nearby_lines
where not is_ruled and abs(place) = 1 and gap < 2 and not is_caption(text)
    and regexp_matches(text, '(^| )[-−(]?\d[\d,.]*[%)]? [-−(]?\d[\d,.]*[%)]?$')
