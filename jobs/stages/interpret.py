"""The interpret stage finds each table's header, values, row kinds, caption and issues."""

import pyarrow as pa

from tablemill.jobs.stages.score import feature_matrix
from tablemill.jobs.stages.sections import nest_headings
from tablemill.jobs.stages.steps import Prediction, Step
from tablemill.models.runtime import shipped


def score_tables(evidence: pa.Table) -> pa.Table:
    model = shipped("confidence")
    chances = model(feature_matrix(evidence, model.features))[:, 1]
    return pa.table({"table_id": evidence["table_id"], "chance_sound": chances})


# From `named_cells` to the number or date in each cell.
VALUE_STEPS = (
    "interpret/figure_texts",
    "interpret/chinese_documents",
    "interpret/cell_dates",
    "interpret/number_cells",
    "interpret/implied_marks",
    "interpret/number_columns",
    "interpret/cell_values",
)
CELL_STEPS = (
    # The header, and the column names that it gives.
    "interpret/column_kinds",
    "interpret/top_rows",
    "interpret/headers",
    "interpret/column_headings",
    "interpret/continued_tables",
    "interpret/named_columns",
    "interpret/named_cells",
    *VALUE_STEPS,
    # Row kinds, captions and units, and with them the public `cells`.
    "interpret/labelled_rows",
    "interpret/false_totals",
    "interpret/total_rows",
    "interpret/summed_depths",
    "interpret/row_depths",
    "interpret/group_rows",
    "interpret/marked_rows",
    "interpret/sheet_captions",
    "interpret/captions",
    "interpret/units",
    "interpret/cells",
    # Which rows hold which.
    "interpret/row_levels",
    "interpret/row_groups",
)
TOTAL_STEPS = (
    "interpret/addends",
    "interpret/total_readings",
    "interpret/unexplained_totals",
    "interpret/wrong_totals",
)
STEPS: tuple[Step, ...] = (
    *CELL_STEPS,
    # The text around each table.
    "interpret/headings",
    "interpret/section_items",
    Prediction("printed_sections", "section_items", nest_headings),
    "interpret/section_paths",
    "interpret/lead_ins",
    "interpret/table_notes",
    # The labels, units and periods of the figures, from which the view `facts` is made.
    "interpret/row_parents",
    "interpret/pivot_groups",
    "interpret/inner_headings",
    "interpret/inner_rows",
    "interpret/series_notes",
    "interpret/column_roles",
    "interpret/heading_rows",
    "interpret/later_headings",
    "interpret/row_labels",
    "interpret/lone_labels",
    "interpret/context_texts",
    "interpret/fact_texts",
    "interpret/stated_units",
    "interpret/stated_periods",
    "interpret/table_units",
    "interpret/row_runs",
    "interpret/runs",
    "interpret/row_units",
    "interpret/column_units",
    "interpret/run_units",
    "interpret/run_periods",
    "interpret/fact_rows",
    "interpret/fact_columns",
    # Checks.
    *TOTAL_STEPS,
    "interpret/serial_breaks",
    "interpret/sheet_issues",
    "interpret/issues",
    # How far to trust each table.
    "interpret/table_evidence",
    Prediction("table_scores", "table_evidence", score_tables),
    "interpret/doubts",
    "interpret/tables",
    "interpret/table_texts",
)
