"""The stages between extraction and writing. They read stored relations and never a source."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from tablemill.jobs.relations import to_arrow
from tablemill.jobs.schemas import DERIVED, RULED_BREAKS
from tablemill.jobs.stages.numbering import Numbering
from tablemill.jobs.stages.ordering import in_table_order
from tablemill.jobs.stages.records import table_records
from tablemill.jobs.stages.score import score_breaks
from tablemill.jobs.stages.steps import StepRunner
from tablemill.models.runtime import shipped

__all__ = ["derive", "table_records"]

# In order: each step makes the table that its file is named for, from those before it.
PAIRING = (
    "link/printed_cells",
    "link/furniture",
    "link/inks",
    "link/parts",
    "link/body_lines",
    "link/part_rows",
    "link/part_headers",
    "link/candidates",
    "link/repeated_headers",
    "link/columns_matched",
    "link/seams",
    "score/line_breaks",
)
SHEETS = (
    "sheets/sheet_tables",
    "sheets/sheet_grid",
    "sheets/sheet_lines",
    "sheets/sheet_captions",
    "sheets/sheet_issues",
)
JOINING = (
    "score/line_joins",
    "link/link_evidence",
    "link/links",
    "link/chained_parts",
    "link/ink_columns",
    "link/table_edges",
    "link/joined_seams",
    "link/cut_rows",
    "link/placed_cells",
    "link/whole_tables",
    "link/tails",
    "link/whole_cells",
    "link/tiled_cells",
    "link/page_links",
    "link/confidences",
    "link/grid_tables",
    "link/grid_cells",
    "link/nearby_lines",
    "link/stray_text",
)
TYPING = (
    "catalog/figure_texts",
    "catalog/chinese_documents",
    "catalog/cell_dates",
    "catalog/number_cells",
    "catalog/number_columns",
    "catalog/cell_values",
)
INTERPRETING = (
    "catalog/top_rows",
    "catalog/headers",
    "catalog/named_columns",
    "catalog/named_cells",
    *TYPING,
    "catalog/marked_rows",
    "catalog/captions",
    "catalog/units",
    "catalog/tables",
    "catalog/cells",
    "catalog/stretch_sums",
    "catalog/odd_totals",
    "catalog/wrong_totals",
    "catalog/serial_breaks",
    "catalog/issues",
)


def derive(
    extracted: Mapping[str, pa.Table], language_model: Path | None = None
) -> dict[str, pa.Table]:
    """Score, link and interpret a shard of whole documents."""
    relations = {**to_arrow([]), "ruled_breaks": RULED_BREAKS.empty_table(), **extracted}
    ids = Numbering(relations.values())
    derived = _run_steps(
        {name: ids.numbered(rows) for name, rows in relations.items()}, language_model
    )
    derived["cells"] = in_table_order(derived.pop("cells"), derived["tables"])
    return {name: ids.named(rows, derived["tables"]) for name, rows in derived.items()}


def _run_steps(
    relations: Mapping[str, pa.Table], language_model: Path | None
) -> dict[str, pa.Table]:
    with StepRunner(relations) as workspace:
        workspace.build(PAIRING)
        breaks = workspace.read("line_breaks")
        workspace.add("break_scores", score_breaks(breaks, shipped("line_breaks"), language_model))
        steps = SHEETS + JOINING + INTERPRETING
        if "page_lines" in relations:
            return workspace.run_steps((*steps, "records/text_lines"), (*DERIVED, "text_lines"))
        return workspace.run_steps(steps, DERIVED)
