"""Run the stages between extraction and writing: score, link, assemble and interpret.

They read stored relations, and never a source.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from tablemill.engine.arrays import Array
from tablemill.jobs.stages import assemble, interpret, link, score
from tablemill.jobs.stages.edits import TableEdits
from tablemill.jobs.stages.macros import connect_with_macros
from tablemill.jobs.stages.relations import DERIVED, RULED_BREAKS, to_arrow
from tablemill.jobs.stages.steps import Step, StepRunner
from tablemill.models.runtime import shipped

TABLE_ID_COLUMNS = ("table_id", "from_table_id", "to_table_id")
SORT_BATCH_ROWS = 1 << 16
NO_DOUBTS = pa.schema(
    {"table_id": pa.int64(), "confidence": pa.float64(), "doubts": pa.list_(pa.string())}
).empty_table()
LATER_STEPS = (*assemble.SHEET_STEPS, *assemble.SHARED_STEPS, *interpret.STEPS)


def pdf_steps(language_model: Path | None) -> tuple[Step, ...]:
    """List the steps that only PDFs give rows to. They come first."""
    scoring = (*score.STEPS_BEFORE_MODEL, *score.joining_steps(language_model))
    return (*scoring, *link.STEPS, *assemble.PDF_STEPS)


def get_ready() -> DuckDBPyConnection:
    """Load the models and open a `db` for `derive`, while a caller waits for its parser."""
    to_arrow([])  # Arrow imports pandas here, where that is installed
    for name in ("line_breaks", "confidence"):
        shipped(name)
    return connect_with_macros()


def derive(
    extracted: Mapping[str, pa.Table],
    language_model: Path | None = None,
    keep: Collection[str] = DERIVED,
    max_memory: int | None = None,
    edits: TableEdits | None = None,
    n_threads: int = 1,
    db: DuckDBPyConnection | None = None,
) -> dict[str, pa.Table]:
    """Make the tables, cells, page links and issues of a shard of whole documents.

    Only what `keep` needs is worked out. Without "issues" in it, the tables get no confidence.
    """
    relations = {**to_arrow([]), "ruled_breaks": RULED_BREAKS.empty_table(), **extracted}
    ids = IntegerIds(relations.values())
    of_pdfs = pdf_steps(language_model)
    steps: Sequence[Step] = (*of_pdfs, *LATER_STEPS)
    if edits:
        steps = edits.among(steps, ids.number_of)
    if "page_lines" in relations:
        steps, keep = (*steps, "records/text_lines"), (*keep, "text_lines")
    empty_steps = () if relations["pages"] else of_pdfs
    relations = {name: ids.encode(rows) for name, rows in relations.items()}
    if "issues" not in keep:
        relations["doubts"] = NO_DOUBTS
        steps = [step for step in steps if step != "interpret/doubts"]
    with StepRunner(relations, max_memory, db, empty_steps) as runner:
        derived = runner.run_steps(steps, keep, n_threads)
    derived["cells"] = _sort_cells(derived.pop("cells"), derived["tables"])
    if edits:
        derived = edits.finish(derived)
    return {name: ids.decode(rows, derived["tables"]) for name, rows in derived.items()}


class IntegerIds:
    """Replace a shard's document ids with integers that sort alike, and put them back.

    The stages join on ids at every step, and are a tenth faster when these are integers.
    """

    def __init__(self, relations: Iterable[pa.Table]) -> None:
        chunks = [chunk for rows in relations for chunk in rows["doc_id"].chunks]
        self._doc_ids = pc.unique(pa.chunked_array(chunks, pa.string())).sort()

    def number_of(self, doc_id: str) -> int:
        return int(pc.index(self._doc_ids, doc_id).as_py())

    def encode(self, rows: pa.Table) -> pa.Table:
        return _with_column(rows, "doc_id", pc.index_in(rows["doc_id"], self._doc_ids))

    def decode(self, rows: pa.Table, tables: pa.Table) -> pa.Table:
        """Give the rows the ids that users see. `tables` is that relation, with integer ids."""
        owners, numbers = self._doc_ids.take(tables["doc_id"]), tables["number"].cast(pa.string())
        names = pc.binary_join_element_wise(owners, numbers, "-")
        for column in set(TABLE_ID_COLUMNS) & set(rows.column_names):
            table_ids = names.take(pc.index_in(rows[column], tables["table_id"]))
            rows = _with_column(rows, column, table_ids)
        return _with_column(rows, "doc_id", self._doc_ids.take(rows["doc_id"]))


def _with_column(rows: pa.Table, name: str, column: pa.ChunkedArray) -> pa.Table:
    return rows.set_column(rows.column_names.index(name), name, column)


def _sort_cells(cells: pa.Table, tables: pa.Table) -> pa.Table:
    """Sort the cells by table, row and column. The caller must keep no reference to `cells`.

    A sort in SQL would hold them all twice. They arrive nearly in order, so here a batch is
    copied only if it is not, and is then freed.
    """
    order = np.argsort(_sort_keys(cells, tables), kind="stable")
    still_needed = np.minimum.accumulate(order[::-1])[::-1]
    batches, n_dropped = [cells.schema.empty_table()], 0
    for start in range(0, len(order), SORT_BATCH_ROWS):
        cells, n_dropped = cells.slice(still_needed[start] - n_dropped), still_needed[start]
        wanted = order[start : start + SORT_BATCH_ROWS] - n_dropped
        near = cells.slice(0, wanted.max() + 1)
        if not np.array_equal(wanted, np.arange(len(near))):
            # Unlike Arrow's own pool, the system's can reuse what DuckDB's batches gave back.
            near = pc.take(near, wanted, memory_pool=pa.system_memory_pool())
        batches.append(near)
    return pa.concat_tables(batches[1:] or batches)


def _sort_keys(cells: pa.Table, tables: pa.Table) -> Array:
    """Number the slots of all the tables in order, and return that of each cell."""
    owners = pc.index_in(cells["table_id"], tables["table_id"]).to_numpy()
    n_cols = tables["n_cols"].to_numpy().astype(np.int64)
    sizes = n_cols * tables["n_rows"].to_numpy()
    starts = np.cumsum(sizes) - sizes
    rows, cols = cells["row"].to_numpy(), cells["col"].to_numpy()
    return np.asarray(starts[owners] + rows * n_cols[owners] + cols)
