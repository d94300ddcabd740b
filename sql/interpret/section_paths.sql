-- The headings that a table stands under, outermost first.
select table_id, [sheet] as section_path from grid_tables where sheet is not null
