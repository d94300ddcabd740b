-- Text that may belong in a table but is in none of its cells: one row for each kind of loss on a
-- page, and for each table that it touches.
with shown as (
    select doc_id, fragment_id, chain_id, table_id, page, turn, x0, y0, x1, y1, is_ruled
    from (select doc_id, fragment_id, chain_id from chained_parts)
    join whole_tables using (doc_id, chain_id)
    join fragments using (doc_id, fragment_id)
),

-- A line's figures count if they stand in rows, or within two ems of a table.
loose as (
    select
        line.doc_id, line.page, pages.turn, line.x0, line.y0, line.x1, line.y1, line.text,
        table_id, is_ruled,
        greatest(shown.y0 - line.y1, line.y0 - shown.y1) as distance,
        line.x0 >= shown.x0 and line.x1 <= shown.x1 and distance < 0 as is_inside
    from extra_lines as line
    anti join furniture using (doc_id, page, y0)
    anti join overflow_lines using (doc_id, page, y0)
    join pages using (doc_id, page)
    left join shown
        on shown.doc_id = line.doc_id and shown.page = line.page and shown.turn = pages.turn
        and line.x1 > shown.x0 -- further left, a figure numbers its line
        and greatest(shown.y0 - line.y1, line.y0 - shown.y1, line.x0 - shown.x1)
            < 2 * (line.y1 - line.y0)
    where is_row or has_figure and table_id is not null
        -- On a short page, the page's number may follow the table at once.
        and not (abs(line.x0 + line.x1 - width) < 20 and is_page_number(text))
    qualify 1 = row_number() over (
        partition by line.doc_id, line.page, line.y0, line.x0 order by distance, table_id
    )
),

-- Diagrams and blanks to fill in have few figures, and shapes cross a chart's grid.
dropped as (
    select
        doc_id, page, turn, grid.x0, grid.y0, grid.x1, grid.y1,
        string_agg(raw_text, ' | ' order by row, col) as text
    from (
        from fragments
        anti join chained_parts using (doc_id, fragment_id)
        anti join furniture using (doc_id, fragment_id)
        where n_cols > 1 and (not is_ruled or n_strays = 0)
    ) as grid
    join printed_cells using (doc_id, fragment_id)
    where n_lines > 0
    group by doc_id, fragment_id, page, turn, grid.x0, grid.y0, grid.x1, grid.y1, n_rows, n_cols,
        is_ruled, is_table
    having count_if(is_figure(raw_text) and not is_year_or_date(raw_text) and col > 0) >= case
        when n_rows = 1 then if(n_cols > 2 and is_table >= 0.5 and not is_ruled, 1, 2)
        when is_table >= 0.3 then 2
        else 3
    end
),

losses as (
    select *, 'A grid was not taken for a table' as fault from dropped
    union all by name
    select
        * exclude (is_ruled, distance, is_inside),
        if(
            table_id is null,
            'Rows of figures are in no table',
            'Figures at the table are in no cell'
        ) as fault
    from loose
    -- The text of a lone box is listed here even where the box became a row.
    where (is_inside and is_ruled) is not true
    union all by name
    select
        doc_id, table_id, line.page, pages.turn, line.x0, line.y0, line.x1, line.y1, text,
        'Text at a page break is in no cell' as fault
    from lines_between as line
    anti join overflow_lines using (doc_id, page, y0)
    join pages using (doc_id, page)
    semi join (from chained_parts where continues) using (doc_id, fragment_id)
    join (select doc_id, fragment_id, table_id from shown) using (doc_id, fragment_id)
    where is_cell_text or is_lost_row
    union all by name
    -- Between rules, such a cell is as its author printed it.
    select
        * exclude (chain_id, is_cut),
        if(is_cut, 'A figure is cut in two', 'A figure has no cell of its own') as fault
    from broken_figures
    join (select distinct doc_id, chain_id, table_id, page from shown where not is_ruled)
        using (doc_id, chain_id, page)
)

select
    doc_id, table_id, page,
    fault || ': ' || arg_min(text, (y0, x0))[:80]
    || if(count(*) > 1, ' (and ' || count(*) - 1 || ' more)', '') as detail,
    displayed_box(
        min(x0), min(y0), max(x1), max(y1), losses.turn, pages.turn, skew, width, height
    ) as bbox
from losses
join pages using (doc_id, page)
group by doc_id, table_id, page, fault, losses.turn, pages.turn, skew, width, height
