-- A field, as a cell. Those whose frames are equally wide make a column.
select
    doc_id, cell_id, 0 as fragment_id, round(max(frame_width)) as col, 1 as col_span
from field_lines
group by doc_id, cell_id
