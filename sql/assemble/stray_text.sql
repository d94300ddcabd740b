-- Text that may belong in a table, but is in none.
with dropped as (
    select doc_id, fragment_id, page, n_rows
    from fragments
    anti join chained_parts using (doc_id, fragment_id)
    anti join furniture using (doc_id, fragment_id)
    where n_cols > 1 and case
        when is_ruled then n_rows > 1 and n_strays = 0
        when n_rows > 1 then is_table >= 0.3
        else n_cols > 2 and is_table >= 0.5
    end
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
group by doc_id, fragment_id, page, n_rows
-- Diagrams and blanks to fill in have few figures.
having count_if(is_figure(raw_text)) >= if(n_rows = 1, 1, 3)
union all
select
    doc_id, table_id, lines.page,
    'Text at a page break is in no cell: ' || arg_min(text, (y0, x0))[:80]
from lines_between as lines
join (select doc_id, fragment_id, chain_id from chained_parts where continues)
    using (doc_id, fragment_id)
join whole_tables using (doc_id, chain_id)
anti join overflow_lines using (doc_id, page, y0)
where is_cell_text or is_lost_row
group by doc_id, table_id, lines.page
union all
select
    doc_id, table_id, page,
    'Figures just ' || if(place < 0, 'above', 'below') || ' the table: ' || text
from nearby_lines
where not is_ruled and abs(place) = 1 and gap < 2 and not is_caption(text)
    and regexp_matches(text, '(^| )[-−(]?\d[\d,.]*[%)]? [-−(]?\d[\d,.]*[%)]?$')
