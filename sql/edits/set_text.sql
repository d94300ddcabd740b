-- Give a cell a person's text, which is then read like a printed one. `raw_text` stays as it was.
update grid_cells
set
    text = $text, runs = null, is_corrected = true, is_typed = false,
    stored_text = null, stored_value = null, stored_unit = null, stored_date = null,
    style = case
        when style = 0 then 20::bigint << 28  -- a blank has no size; this is 10 points
        when runs is not null then without_rules(style)  -- a part's strike does not spread
        else style
    end
where table_id = $table_id and row = $row and col = $col and text = $was
