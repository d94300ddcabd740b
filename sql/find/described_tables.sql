-- One of the tables in $table_ids, with the $n_rows rows that match `terms` best.
with lines as (
    select
        table_id, row, min(page) as page,
        list(text order by col) as cells,
        bool_and(row_kind = 'header') as is_header,
        between_edges(folded(string_agg(text, cell_edge() order by col))) as words
    from cells
    where table_id in (select unnest($table_ids::varchar[]))
    group by table_id, row
),

titles as (
    select table_id, folded(concat_ws(' ', caption, array_to_string(section_path, ' '))) as title
    from tables
    where table_id in (select unnest($table_ids::varchar[]))
),

matching as (
    select table_id, row, page, cells
    from lines
    join titles using (table_id)
    join terms on contains(words, term)
    group by table_id, row, page, cells, is_header
    -- One pair from a longer Chinese word is no match.
    having count(*) > 1 or bool_or(weight = 1)
    -- Words that the title has name the table, and the others name the row.
    qualify row_number() over (
        partition by table_id
        order by is_header, sum(if(contains(title, term), 0.1, 1) * weight) desc, row
    ) <= $n_rows
),

gathered as (
    select table_id, list({row: row, page: page, cells: cells} order by row) as rows
    from matching
    group by table_id
)

select
    path, pages, sheet, caption, coalesce(section_path, []) as section_path, unit, header,
    coalesce(rows, []) as rows, table_id, number
from tables
join documents using (doc_id)
left join gathered using (table_id)
where table_id in (select unnest($table_ids::varchar[]))
order by list_position($table_ids::varchar[], table_id)
