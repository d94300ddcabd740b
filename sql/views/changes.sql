-- A document, table, row, column or cell that a run changed. Runs fill this table. It is made
-- with the views so that the store of an earlier release has it too.
create table if not exists changes (
    run_id integer,
    doc_id varchar,
    path varchar,
    kind varchar,
    table_number integer,
    row integer,
    col integer,
    row_label varchar,
    column_name varchar,
    old_text varchar,
    new_text varchar
);

-- One row: the last run that an earlier release made, which recorded no changes, or else 0.
create table if not exists ledger.unrecorded as select coalesce(max(run), 0) as last_run from runs;
