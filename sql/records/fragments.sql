-- All the fields of a document, as one ruled table.
select distinct doc_id, fragment_id, true as is_ruled from fragment_cells
