-- A line of a sheet's visible cell, as a row of text_lines. Each sheet is a page of equal cells.
with forms as (
    select doc_id, block, sheet_number as page, encoding is null as is_workbook
    from blocks
    join sheets using (doc_id, sheet)
    where not is_hidden
        -- A long table is data, and no form, unless it has labels.
        and (
            kind <> 'table' or n_rows <= 200 or (doc_id, block) in (
                select (doc_id, block) from sheet_cells where text like '%:' or text like '%：'
            )
        )
),

cells as (
    select
        doc_id, page, sheet_row, sheet_col, col_span, is_bold, is_struck,
        if(is_workbook and type = 1, decimal_text(printed_value(
            text, stored_text, stored_number(coalesce(stored_text, text), true)
        )), null) as figure,
        if(stored_text is not null and format_unit(text) = '%', '%', '') as percent_sign,
        row_number() over (order by doc_id, page, sheet_row, sheet_col) as frame,
        string_split(text, chr(10)) as texts
    from sheet_cells
    join forms using (doc_id, block)
    where not is_hidden
),

cell_lines as (
    select * exclude (texts), unnest(texts) as printed, generate_subscripts(texts, 1) as line
    from cells
)

select
    doc_id, page, frame, is_bold,
    is_struck or has_struck_mark(printed) as is_struck,
    trim(printed, E' \r\t') as text,
    -- A fourth decimal keeps 1.234 from being read as a thousand.
    regexp_replace(figure, '(\.\d{3})$', '\10') || percent_sign as figure,
    (sheet_row * 15)::float as top,
    top as y0,
    (top + 10)::float as y1,
    0::float as depth,
    0 as "table",
    dense_rank() over (order by doc_id, page, sheet_row) as band,
    (sheet_col * 100)::float as box_left,
    (box_left + col_span * 100)::float as box_right,
    (col_span * 100)::float as frame_width,
    0::float as x0,
    50::float as x1,
    0::float as first_word,
    0::float as widest_gap,
    0 as angle,
    10::double as em,
    (20::bigint << 28) + (is_bold::bigint << 24) as style,
    length(printed)::integer as first_run,
    [{length: first_run, style: style}] as runs,
    false as space_before,
    false as space_after,
    false as is_furniture,
    false as is_label,
    true as is_sheet
from cell_lines
where trim(printed, E' \r\t') <> ''
order by frame, line
