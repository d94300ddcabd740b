-- A sheet table's caption: the nearest run of lines above it, without remarks such as the unit.
with titles as (
    select
        *, sheet_row + row_number() over (partition by table_id order by sheet_row desc) as run
    from sheet_lines
    where is_prose and not is_remark(text) and length(text) <= 250 and regexp_matches(text, '\pL')
)

select doc_id, table_id, one_line(string_agg(text, chr(10) order by sheet_row)) as caption
from titles
group by doc_id, table_id, run
qualify run = max(run) over (partition by table_id)
