-- A paragraph that is a heading: the outline lists it, or its type or its numbering sets it apart.
with short as (
    select * replace (if(n_lines > 1, one_line(text), text) as text), lower(text) as lowered
    from paragraphs
    where n_lines <= 2 and strlen(text) < 300 and not has_figure
        and text[-1] not in ('。', '；', '，', '、', ';', ',')
        and (is_bold or is_italic or relative_size > 1.12 or has_bookmark or may_be_numbered(text))
),

-- An outline often leaves out the printed number.
listed as (
    select position, min(level) as level
    from (select *, letters_of(text) as letters from short where has_bookmark)
    join (select *, letters_of(title) as title_letters from bookmarks) using (doc_id, page)
    where title_letters <> '' and suffix(letters, title_letters)
        and length(letters) - length(title_letters) <= least(8, length(title_letters) / 2)
    group by position
),

described as (
    select
        *,
        numbering_of(lowered) as numbering,
        regexp_matches(text, '[一-龥]') as is_chinese,
        text = upper(text) and text <> lowered as is_upper,
        relative_size > 1.12 or is_bold and relative_size > 0.85 as stands_out
    from short
    left join listed using (position)
)

select
    doc_id, page, position, one_line(text) as text, level, numbering,
    size, is_bold, is_italic, is_centred, is_upper
from described
where case
        when numbering is not null and (level is not null or stands_out) then true
        -- In plain type, a numbered line may as well be an item of a list.
        when numbering is not null and is_chinese
            then length(text) <= 36 and not regexp_matches(text, '[，。；]')
                and (numbering = 'annex' or not regexp_matches(text, '[:：].'))
        when numbering is not null then n_lines = 1 and not ends_clause(text) and (
            is_upper or is_italic or numbering in ('part', 'chapter', 'section')
            or numbering = 'decimal' and regexp_matches(text, '^\S+ \p{Lu}') and length(text) < 70
        )
        when text[-1] in (':', '：') then is_bold and stands_out and n_lines = 1 and gap > 0.4
            and regexp_matches(text, '^\p{Lu}\S* \S+ ') and not (has_wide_gap or points_to_table(text))
        when level is not null then true
        when has_wide_gap or regexp_matches(text, '^[(（\p{Ll}]|[：，。；]') then false
        when text[-1] = '.' then stands_out and is_upper
        else stands_out or is_italic and relative_size > 0.95 and n_lines = 1 and gap > 0.4
    end
    and length(text) <= if(is_chinese, 60, 150)
    and regexp_matches(text, '\pL\s*\pL') and not regexp_matches(text, '\.{4}|…{2}|(\. ){4}|=')
    and not (is_caption(text) or labels_figure(text) or says_continued(text))
    and (numbering = 'note' or not labels_note(text))
    and not heads_front_matter(lowered)
    and (numbering is not null or not (is_remark(text) or states_unit(text)))
