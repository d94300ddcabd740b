-- A statement, and whether its loaded rows agree with the balances and totals that it prints.
create table output.reconciliation as
select unnest(from_json($verdicts, '[{
    "source_path": "varchar", "source_sheet": "varchar", "reconciled": "boolean",
    "checked": "varchar[]", "n_rows": "integer", "debit": "decimal(38, 10)",
    "credit": "decimal(38, 10)", "reason": "varchar", "source_table": "varchar",
    "source_page": "integer", "source_row": "integer", "source_sheet_row": "integer"
}]'), max_depth := 2)
