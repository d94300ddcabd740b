-- A row of figures, with its `run`. Rows that follow each other and say the same of their units
-- and periods are one run, named for its first row, so that a long list is worked out once.
with unit_words as (
    select table_id, panel, row, bit_xor(hash(text, text = row_label)) as unit_words
    from (select table_id, panel, row, row_label, unnest(row_path) as text from row_labels)
    semi join stated_units using (text)
    group by table_id, panel, row
),

-- "June 30, 2023" dates every row down to the next such line, whatever their indents.
dating_sections as (
    select table_id, row, label
    from lone_labels
    join stated_periods on text = label
    where is_balance or months is not null
        -- A year with dashes or words beside it is a row like the others.
        or is_bare and (table_id, row) not in (
            select (table_id, row)
            from grid_cells
            join lone_labels using (table_id, row)
            where text in ('-', '–', '—') or col > 0 and text <> '' and not has_letters(label)
        )
),

compared as (
    select
        row_labels.table_id, panel, row_labels.row,
        if(inner_row > 0, inner_row, headings.first_row) as heading_row,
        sections.label as section_period,
        case
            when own.is_bare then if(is_maturity or heads_maturities(row_path[-2]), null, own.text)
            else own.text
        end as own_period,
        hash(marks, own_unit, unit_words, heading_row, section_period, own_period) as statement,
        statement is distinct from lag(statement) over panel_rows as opens_run
    from row_labels
    left join unit_words using (table_id, panel, row)
    left join (from stated_periods where is_bare or is_balance and not dates_own_amount) as own
        on own.text = if(date is null, row_label, null)
    asof left join dating_sections as sections
        on sections.table_id = row_labels.table_id and sections.row < row_labels.row
    asof left join heading_rows as headings
        on headings.table_id = row_labels.table_id and headings.row < row_labels.row
    window panel_rows as (partition by row_labels.table_id, panel order by row_labels.row)
)

select
    table_id, panel, row, heading_row, section_period, own_period,
    max(row) filter (opens_run) over (partition by table_id, panel order by row) as run
from compared
