-- Give a cell a person's text, which is then read like a printed one. `raw_text` stays as it was.
update grid_cells
set
    text = $text, runs = null, is_corrected = true, is_typed = false,
    stored_text = null, stored_value = null, stored_unit = null, stored_date = null,
    style = if(style = 0, 20::bigint << 28, style)  -- a blank has no size; this is 10 points
where table_id = $table_id and row = $row and col = $col and text = $was
