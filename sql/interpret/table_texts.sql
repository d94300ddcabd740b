-- A table's text, folded for `tablemill find`, which also runs this on older shards.
with placed as (
    select
        table_id, row, col, text,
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

joined as (
    select table_id, place, string_agg(text, cell_edge() order by row, col) as text
    from placed
    group by table_id, place
),

gathered as (
    select table_id, map(list(place), list(text)) as texts from joined group by table_id
),

places as (
    select
        doc_id, table_id,
        list_transform(
            [
                concat_ws(cell_edge(), caption, sheet),
                array_to_string(section_path, cell_edge()),
                texts['heading'],
                texts['label'],
                array_to_string([lead_in, unit, texts['other']] || coalesce(notes, []), cell_edge()),
                texts['figure']
            ],
            lambda text: folded_cells(text)
        ) as texts
    from tables
    left join gathered using (table_id)
)

select
    doc_id, table_id,
    texts[1] as caption, texts[2] as sections, texts[3] as headings, texts[4] as labels,
    texts[5] as others, texts[6] as figures
from places
order by doc_id, table_id
