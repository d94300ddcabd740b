-- Two facing cells in parts of one table, with the line break between them. The cells are
-- aligned if they cover the same columns of the table; only then can they become one.
with part_columns as (
    select doc_id, fragment_id, list(col order by edge) as cols, list(col_end order by edge) as ends
    from chained_parts
    join table_edges using (doc_id, base)
    group by doc_id, fragment_id
)

select
    facing_cells.*,
    line_joins.* exclude (doc_id, cell_id, line),
    coalesce(
        upper_part.cols[up_cell.col + 1] = lower_part.cols[down_cell.col + 1]
        and upper_part.ends[up_cell.col + up_cell.col_span + 1]
        = lower_part.ends[down_cell.col + down_cell.col_span + 1],
        false
    ) as is_aligned
from facing_cells
semi join (from chained_parts where continues and may_share_cells) using (doc_id, fragment_id)
left join line_joins using (doc_id, cell_id, line)
join part_columns as lower_part using (doc_id, fragment_id)
left join part_columns as upper_part
    on upper_part.doc_id = facing_cells.doc_id and upper_part.fragment_id = up_cell.fragment_id
