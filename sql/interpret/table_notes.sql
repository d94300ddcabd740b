-- The notes under a table: the unbroken run of paragraphs that open as notes do, are in small
-- print, or are the items of a note.
with after_tables as (
    select
        * exclude (table_id),
        table_id is null as is_text,
        last_value(table_id ignore nulls) over reading as table_id,
        max(position) filter (is_upright) over reading as table_position
    from paragraphs
    window reading as (partition by doc_id order by position)
),

ends as (
    select table_id, max(position) as table_position from paragraphs group by table_id
),

close_below as (
    select table_id, position, text, gap, is_bold, relative_size, has_figure, has_wide_gap
    from after_tables
    semi join ends using (table_id, table_position)
    where is_text and position <= table_position + 20
    -- After a page break, only small print or a first note is still the table's.
    qualify bool_and(
        coalesce(gap < 4, relative_size < 0.93 or position = table_position + 1)
    ) over (partition by table_id order by position)
),

described as (
    select
        close_below.*,
        headings.position is not null as is_heading,
        relative_size < 0.93 as is_small,
        labels_note(close_below.text) as has_label,
        bool_or(has_label) over (partition by close_below.table_id order by position) as follows_label
    from close_below
    left join headings using (position)
),

judged as (
    select
        table_id, position, text,
        case
            when has_label then not is_heading
            when is_bold then false
            when follows_label and gap < 1.5
                and regexp_matches(text, '^[(（]?(\d\d?[)）、]|\d\d?[.．]\D|[①-⑳])') then true
            when is_heading then false
            -- In Chinese, numbers in brackets also open ordinary paragraphs.
            when marks_note(text) then is_small or not regexp_matches(text, '^[(\d①-⑳].*\p{Han}')
            when is_small and gap < 1.5 and not has_figure and not has_wide_gap then not (
                is_caption(text) or labels_figure(text) or says_continued(text) or is_remark(text)
                or regexp_full_match(text, '(https?:|doi:)\S+')
            )
            else false
        end as is_note
    from described
),

notes as (
    select table_id, position, text
    from judged
    qualify bool_and(is_note) over (partition by table_id order by position)
    union all
    from sheet_notes
)

select table_id, list(one_line(text) order by position) as notes
from notes
group by table_id
