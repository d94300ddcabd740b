"""The interpret stage finds each table's header, values, row kinds, caption and issues."""

# From `named_cells` to the number or date in each cell.
VALUE_STEPS = (
    "interpret/figure_texts",
    "interpret/chinese_documents",
    "interpret/cell_dates",
    "interpret/number_cells",
    "interpret/number_columns",
    "interpret/cell_values",
)
STEPS = (
    # The header, and the column names that it gives.
    "interpret/top_rows",
    "interpret/headers",
    "interpret/named_columns",
    "interpret/named_cells",
    *VALUE_STEPS,
    # Row kinds, captions and units, and with them the public `tables` and `cells`.
    "interpret/marked_rows",
    "interpret/sheet_captions",
    "interpret/captions",
    "interpret/units",
    "interpret/tables",
    "interpret/cells",
    # Checks.
    "interpret/row_group_sums",
    "interpret/unexplained_totals",
    "interpret/wrong_totals",
    "interpret/serial_breaks",
    "interpret/sheet_issues",
    "interpret/issues",
)
