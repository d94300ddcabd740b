"""The committed cases and samples, against the tables that they were printed from."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from tablemill.engine.writers.table import TableRecord
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import DERIVED, to_arrow
from tests.drawing import Shard
from tests.drawing.shard import extract

ROOT = Path(__file__).parents[4]
SAMPLES = sorted(ROOT.glob("data/sample/*.pdf"))
CASES = sorted(ROOT.glob("tests/cases/*.pdf"))
CELL_KEYS = ("row", "col", "row_span", "col_span", "text")

shard, second_reader = Shard(), Shard("pdfplumber")
READ = {pdf: shard.add(pdf) for pdf in SAMPLES + CASES}
READ_AGAIN = {pdf: second_reader.add(pdf) for pdf in SAMPLES + CASES[::2]}


def answer(pdf: Path) -> list[tuple[object, ...]]:
    folder = ROOT / "tests/answers" if pdf in SAMPLES else pdf.parent
    return [
        (table["pages"], sorted(tuple(cell[key] for key in CELL_KEYS) for cell in table["cells"]))
        for table in json.loads((folder / f"{pdf.stem}.json").read_bytes())["tables"]
    ]


def as_answer(tables: list[TableRecord]) -> list[tuple[object, ...]]:
    return [(table.pages, [cell[: len(CELL_KEYS)] for cell in table.cells]) for table in tables]


def own_rows(relation: pa.Table, pdf: Path) -> list[dict[str, object]]:
    return list(relation.filter(pc.field("doc_id") == READ[pdf].doc_id).to_pylist())


@pytest.mark.parametrize("pdf", READ, ids=lambda pdf: pdf.stem)
def test_the_tables_come_out_as_their_author_wrote_them(pdf: Path) -> None:
    assert as_answer(READ[pdf].tables) == answer(pdf)


@pytest.mark.parametrize("pdf", READ_AGAIN, ids=lambda pdf: pdf.stem)
def test_both_readers_give_the_same_tables(pdf: Path) -> None:
    assert as_answer(READ_AGAIN[pdf].tables) == as_answer(READ[pdf].tables)


@pytest.mark.parametrize("pdf", SAMPLES[:3], ids=lambda pdf: pdf.stem)
def test_a_document_gives_the_same_rows_alone_as_among_others(pdf: Path) -> None:
    alone = derive(to_arrow([(READ[pdf].doc_id, extract(pdf))]))
    for name in DERIVED:
        assert alone[name].to_pylist() == own_rows(shard.relations[name], pdf)


def test_pages_read_one_at_a_time_and_out_of_order_give_the_same_rows() -> None:
    ranges = [
        (document.doc_id, extract(pdf, pages=[page["page"]]))
        for pdf, document in READ.items()
        for page in document.rows_of("pages")
    ]
    extracted, dice = to_arrow(ranges[1::2] + ranges[::2]), np.random.default_rng(0)
    # DuckDB's threads may hand a step its rows in any order.
    scattered = derive({n: rows.take(dice.permutation(len(rows))) for n, rows in extracted.items()})
    for name in DERIVED:
        assert scattered[name].equals(shard.relations[name])
