-- A line break, and what takes its place: nothing, a space, or the author's own newline.
-- The model decides, except where a wrong guess would change a number or the answer is certain.
with figure_lists as (
    -- Lines of one pattern, such as years or dates, are a list however narrow their cell.
    select doc_id, cell_id, true as lists_figures
    from line_breaks
    group by doc_id, cell_id
    having bool_and(same_shape(text_before, text_after) and length_before > 1)
        and is_numeric(min(text_before))
),

-- A cell with a full line that has no space in it, and how many such lines its column has.
narrow_columns as (
    select
        doc_id,
        cell_id,
        sum(count(*)) over (partition by doc_id, fragment_id, col) as n_cut,
        not bool_and(figure_before and figure_after) as has_other_text
    from (from line_breaks where spare_for_letter <= 0.3 and spaces_before = 0 and not space_after)
    join printed_cells using (doc_id, cell_id)
    group by doc_id, fragment_id, col, cell_id
),

judged as (
    select
        *,
        spare_in_cell < 1 as is_full,
        if(figure_before, close_currency(text_before), '') as bare_before,
        -- Halves of which one is no number alone, and which make a number together.
        if(
            figure_before and is_full,
            is_well_formed(bare_before || text_after)
            and not (is_well_formed(bare_before) and is_well_formed(text_after))
            and not regexp_matches(text_before, '^\d+[,.]$'),
            false
        ) as splits_figure,
        -- A column's widest figure may just fill it, so that alone shows no wrap. It wrapped if only
        -- the last digits of a long figure are moved down, the document marks its paragraphs' ends,
        -- a word processor cuts more in that column, or the cell is no stack of figures.
        length_before >= 7 and length_after <= 2 and (
            is_ruled or marks_wraps and room_with_gutters < 2
        ) or is_ruled and (
            ends_spaced > 0.3 or length_before = 1 or marks_wraps and coalesce(n_cut, 0) > 1
            or not figure_after or regexp_matches(text_after, '^0\d') or has_other_text is true
        ) as may_cut_figure,
        is_ruled and not may_cut_figure and not splits_figure and figure_before and figure_after
        and spare_for_letter <= 0.3 and length_after < length(bare_before) and not space_after
        and is_well_formed(bare_before || text_after) as may_split_figure,
        -- Otherwise a figure is broken only where not even its next digit would have fitted.
        -- It then has its line to itself, and the rest is no longer than that line.
        if(
            first_class = digit() and not splits_figure
            and regexp_matches(right(text_before, 2), '\d[,.]?$'),
            spare_for_letter > 0.3 or space_after or if(
                figure_before,
                not may_cut_figure or figure_after and (
                    length_after > length(bare_before)
                    -- 8,046 over 123 is no number with six decimals.
                    or regexp_matches(text_before, ',\d{3}$')
                    or length_after >= 3 and contains(text_before, '.')
                    or not marks_wraps and regexp_matches(text_before || text_after, '[.,]\d{4}')
                ),
                regexp_matches(text_before, '[\s\p{Han}][-−+(¥$€£]*[\d,.]+$')
            ),
            false
        ) as parts_figures,
        -- An address goes on wherever its line was cut, but words may follow its end.
        address_before and spaces_before = 0 and not space_after and not item_after
        and not contains(text_after, '://') and (
            spare_when_indented < 0.6 and (address_after or not contains(text_after, ' '))
            or spare_in_cell < 0 and address_after and right(text_before, 1) in ('/', '-', '?')
        ) as splits_address,
        -- The item's first word was too long to stand beside it.
        text_before in ('-', '–', '—', '•') and is_cased(first_class) and indent_step > 0.5
        and spare_for_line < indent_step + 0.5 as is_lone_bullet,
        case
            when is_parted or lists_figures or item_before and item_after then 0
            when item_after and (opens_with_bullet(text_after) or right(text_before, 1) = ':')
                then 0
            when splits_figure or splits_address or is_lone_bullet then 1
            -- A dash for a missing amount is no minus sign, unless the two could not share a line.
            when text_before in ('-', '−', '–', '—')
                then (spare_for_line < 0 and regexp_matches(text_after, '^\d'))::integer
            -- A score under its label.
            when figure_after and ends_cell and last_class = ideograph() then 0
            when figure_before and figure_after and (
                parts_figures or regexp_matches(text_after, '^[-−+(]')
                or not is_well_formed(bare_before || text_after)
            ) then 0
            -- A column too narrow for two digits.
            when figure_before and figure_after and length_before = 1
                and spare_for_letter < 0 then 1
            -- A long line of prose that has no room for the next word, and goes on in lower case.
            when spare_in_cell < 0 and spaces_before >= 8 and not item_after
                and last_class = lower_case() and first_class = lower_case() then 1
            when is_full and leaves_bracket_open and closes_bracket then 1
            when is_full and last_class = ideograph() and first_class = ideograph()
                and least(length_before, length_after) = 1 then 1
            else 1 - kept
        end as wrap,
        regexp_extract(text_before, '(\pL+)-$', 1) as stem,
        -- A word too long for its column fills a whole line, and is broken with no hyphen.
        spaces_before = 0 and spare_when_indented < 0.4 and not space_after as may_be_cut,
        if(stem = '' and may_be_cut, regexp_extract(text_before, '^' || cased_letter() || '+$'), stem)
            as head,
        length(stem) > 1 and stem = upper(stem) and text_after = upper(text_after) as is_in_capitals,
        case
            when head = '' then ''
            when is_in_capitals then regexp_extract(text_after, '^[A-ZА-ЯЁ]+')
            else regexp_extract(text_after, '^\p{Ll}+')
        end as ending
    from line_breaks
    positional join break_scores
    left join figure_lists using (doc_id, cell_id)
    left join narrow_columns using (doc_id, cell_id)
),

-- How the document spells its words where no break falls in them.
hyphenated as (
    select distinct
        doc_id,
        lower(unnest(regexp_extract_all(text, cased_letter() || '+-' || cased_letter() || '+'))) as word
    from cell_lines
    semi join (from judged where stem <> '') using (doc_id)
    where contains(text, '-')
),

unhyphenated as (
    select distinct doc_id, unnest(regexp_extract_all(lower(text), cased_letter() || '+')) as word
    from cell_lines
    semi join (from judged where ending <> '') using (doc_id)
)

select
    judged.doc_id,
    cell_id,
    line,
    text_before,
    is_full,
    closes_bracket,
    splits_figure and wrap = 1 as splits_figure,
    may_split_figure,
    wrap,
    case
        when wrap < 0.5 then chr(10)
        when ideograph() in (last_class, first_class) or stem <> '' then ''
        when unhyphenated.word is not null then ''
        when text_after[1] in ('ы', 'ь', 'ъ') then '' -- no word starts so
        when parts_figures then ' '
        when splits_figure or splits_address or figure_before and figure_after then ''
        when is_lone_bullet then ' '
        when figure_before and regexp_matches(text_after, '^([$€£¥]|[A-Z]{3}$)') then ' '
        -- A unit such as p/day or u$s is no end of a word.
        when not address_before and regexp_matches(text_after, '^..?[/$€£¥]') and regexp_matches(
            regexp_replace(right(text_before, 3) || chr(10) || text_after, cased_letter(), 'a', 'g'),
            'aa\.?\naa?(/a{1,5}\d?|[$€£¥]a?)$'
        ) then ' '
        -- Hebrew and Arabic words are never cut.
        when regexp_matches(right(text_before, 1) || left(text_after, 1), '[\p{Hebrew}\p{Arabic}]')
            then ' '
        -- A word is cut only where it has a line to itself.
        when spaces_before > item_before::integer and is_cased(last_class) and is_cased(first_class)
            and not address_before then ' '
        -- Programs that print no space at a wrap do not cut words, however narrow the column.
        when not marks_wraps and not address_before and (
            (is_cased(last_class) or text_before[-1] in (',', ';', ':', ')'))
            and (is_cased(first_class) or text_after ^@ '(')
            or text_before[-1] in (',', ';') and first_class = digit()
        ) then ' '
        -- A heading such as FISCAL over its year is no code that was cut.
        when regexp_matches(text_after, '^(19|20)\d\d$')
            and regexp_full_match(text_before, '[A-Za-zА-Яа-я]{4,}') then ' '
        when spaced >= tight then ' '
        -- A word may fill its line exactly, and hardly any word is this long.
        when regexp_matches(text_before || text_after, '^[A-ZА-ЯЁ]?[a-zа-яё]{19}') then ' '
        else ''
    end as separator,
    -- Russian is often hyphenated by the typesetter, and its compounds show by their form.
    wrap >= 0.5 and stem <> '' and ending <> '' and hyphenated.word is null and (
        unhyphenated.word is not null
        -- In capitals, the second half may as well be a name or an abbreviation.
        or is_in_capitals and is_last_syllable(ending)
        or regexp_full_match(ending, '[а-яё]+') and length(stem) > 1
        and not regexp_matches(lower(stem), '^(из|по|кое|веб|интернет|бизнес|вице)$')
        and not (regexp_matches(stem, '(н|к|ов|ев)о$') and is_russian_adjective(ending))
        and ending not in ('то', 'либо', 'нибудь', 'таки')
    ) as drops_hyphen
from judged
left join hyphenated
    on hyphenated.doc_id = judged.doc_id and hyphenated.word = lower(stem || '-' || ending)
left join unhyphenated
    on unhyphenated.doc_id = judged.doc_id
    and unhyphenated.word = if(ending = '' or length(head || ending) < 4, '', lower(head || ending))
