-- A run of rows, as its first row has it.
select
    doc_id, table_id, row, run, n_rows, panel as first_col, row_kind, row_label, row_path,
    own_unit, inner_row, heading_row, section_period, own_period
from row_labels
join (
    select
        table_id, panel, run, run as row, heading_row, section_period, own_period, count(*) as n_rows
    from row_runs
    group by all
) using (table_id, panel, row)
