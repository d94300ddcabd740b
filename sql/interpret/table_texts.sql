-- A table's text, folded for `tablemill find`, which also runs this on older shards.
with placed as (
    select
        tables.doc_id, table_id, row, col, text,
        case
            when row < header_rows then 'heading'
            when value is not null then 'figure'
            -- The first column may hold only serial numbers.
            when col = 0 or col = 1 and n_cols > 2 then 'label'
            else 'other'
        end as place
    from cells
    join tables using (table_id)
    where text <> ''
),

-- Folding copies its text many times, so a long table is folded a few rows at a time.
pieces as (
    select
        doc_id, table_id, place, row // 64 as nth,
        string_agg(text, cell_edge() order by (row::bigint << 32) + col) as text -- one key is quicker
    from placed
    group by doc_id, table_id, place, nth
    union all
    select
        doc_id, table_id,
        unnest(['caption', 'section', 'other', 'other']),
        unnest([0, 0, -1, n_rows]),
        unnest([
            concat_ws(cell_edge(), caption, sheet),
            list_aggregate(section_path, 'string_agg', cell_edge()),
            list_aggregate([lead_in, unit], 'string_agg', cell_edge()),
            list_aggregate(notes, 'string_agg', cell_edge())
        ])
    from tables
),

places as (
    select doc_id, table_id, place, string_agg(words, chr(9) order by nth) as words
    from (select * exclude (text), folded(text) as words from pieces where text is not null)
    group by doc_id, table_id, place
)

select
    doc_id, table_id,
    between_edges(any_value(words) filter (place = 'caption')) as caption,
    between_edges(any_value(words) filter (place = 'section')) as sections,
    between_edges(any_value(words) filter (place = 'heading')) as headings,
    between_edges(any_value(words) filter (place = 'label')) as labels,
    between_edges(any_value(words) filter (place = 'other')) as others,
    between_edges(any_value(words) filter (place = 'figure')) as figures
from places
group by doc_id, table_id
order by doc_id, table_id
