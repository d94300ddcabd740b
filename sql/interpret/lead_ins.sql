-- The sentence that introduces a table.
select table_id, text as lead_in from nearby_lines where place = -1 and text[-1] in (':', '：')
