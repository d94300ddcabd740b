-- The headings that a table stands under, outermost first. In a workbook they are the sheet's name
-- and the titles above the table.
with titles as (
    select table_id, list(one_line(text) order by sheet_row) as titles
    from sheet_lines
    where is_prose and length(text) <= 250 and regexp_matches(text, '\pL')
        and not (is_remark(text) or opens_note(text) or text[-1] in (':', '：', '。'))
    group by table_id
)

select table_id, [sheet] || coalesce(titles, []) as section_path
from sheet_tables
left join titles using (table_id)
union all
from printed_sections
