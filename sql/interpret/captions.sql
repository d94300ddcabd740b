-- A table's caption, from the paragraph above or below it. Gaps are in font sizes.
with lines as (
    select
        *,
        is_caption(text) as has_label,
        -- A paragraph's further lines keep its look and follow closely. A bare "Table 3" goes on.
        coalesce(
            lag(is_bold) over downwards = is_bold and abs(lag(size) over downwards - size) < 0.6
            and middle - lag(middle) over downwards < 1.7 * size
            and (is_centred or not lag(text[-1] in ('.', '。', ':', '：')) over downwards)
            and (is_centred or is_large or bool_or(has_label) over downwards)
            or lag(has_label and length(text) < 12) over downwards and (is_bold or is_centred),
            false
        ) and not has_label as goes_on
    from nearby_lines
    where not is_remark(text)
    window downwards as (partition by table_id, place > 0 order by place)
),

paragraphs as (
    select
        doc_id, table_id, place > 0 as is_below,
        string_agg(text, chr(10) order by place) as text,
        min(abs(place)) as distance,
        arg_min(gap, abs(place)) as gap,
        min(middle) as middle,
        bool_or(has_label) as has_label,
        bool_and(is_bold or is_large or is_centred) as stands_out
    from (
        select *, count_if(not goes_on) over (partition by table_id order by place) as nth
        from lines
    )
    group by doc_id, table_id, is_below, nth
),

-- A title may stand over "(unaudited)", or over a company's name and a line with the unit.
nearest as (
    select
        *,
        not is_below and not has_label and gap < 3 and (
            regexp_full_match(text, '[(（][^()（）]*[)）]')
            or distance = 2 and length(text) < 60
            and not (ends_clause(text) or is_title(text, stands_out))
        ) as is_subtitle
    from paragraphs
    qualify row_number() over (partition by table_id, is_below order by is_subtitle, distance) = 1
),

candidates as (
    select
        *,
        has_label and not speaks_of_table(text) as is_labelled
    from nearest
    where gap < 6 and if(has_label, is_labelled, not is_below and is_title(text, stands_out))
    -- A caption between two tables belongs to the nearer.
    qualify row_number() over (partition by doc_id, middle order by gap, is_below, table_id) = 1
        or count_if(is_below) over (partition by doc_id, middle) = 0
),

usual_side as (
    select doc_id, avg(is_below::integer) filter (is_labelled) > 0.5 as captions_below
    from candidates
    group by doc_id
)

select
    doc_id, table_id,
    one_line(arg_max(text, [is_labelled, is_below = captions_below])) as caption
from candidates
join usual_side using (doc_id)
group by doc_id, table_id
union all
from sheet_captions
