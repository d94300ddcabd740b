-- The sentence that introduces a table. It is in the paragraph above, beyond any title or remark,
-- and it either points to the table or ends in a colon.
with starts as (
    select doc_id, table_id, min(position) as start, min(page) as first_page
    from paragraphs
    where is_upright
    group by doc_id, table_id
),

above as (
    select
        starts.table_id, position, paragraphs.text,
        headings.position is not null and (numbering is not null or headings.text[-1] <> ':')
            as is_heading,
        case
            when paragraphs.table_id is not null or numbering is not null then false
            when is_heading then true
            when is_caption(paragraphs.text) then not speaks_of_table(paragraphs.text)
            else strlen(paragraphs.text) < 120 and is_remark(paragraphs.text)
        end as is_passed_over
    from (select *, unnest(range(start - 5, start)) as position from starts) as starts
    join paragraphs using (doc_id, position)
    left join headings using (doc_id, page, position)
    where page >= first_page - 1
),

nearest as (
    select table_id, arg_max_null(if(is_heading, null, text), position) as text
    from above
    where not is_passed_over
    group by table_id
    union all
    select table_id, text from sheet_lines where place = -1 and ends_clause(text)
),

sentences as (
    select table_id, unnest(found) as text, generate_subscripts(found, 1) as nth, len(found) as n
    from (select table_id, sentences_of(one_line(text)) as found from nearest)
)

select table_id, arg_max(text, nth) as lead_in
from sentences
left join captions using (table_id)
where not labels_note(text) and case
    when table_number_in(text) <> '' then table_number_in(text) = table_number_in(caption)
    when points_to_table(text) then true
    -- A few words before a colon are the label of a blank in a form.
    else nth = n and regexp_matches(text, '[^:：]{12}[:：]$')
end
group by table_id
