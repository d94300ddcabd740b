"""Whatever a person joins, the table tiles its grid and keeps every word."""

from functools import partial
from random import Random

import pyarrow as pa

from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import RULED_BREAKS, to_arrow
from tablemill.jobs.stages.table_records import table_records
from tests.drawing.pen import Pen
from tests.drawing.shard import as_rows, extract
from tests.drawing.unruled import entries, unruled

N_DOCUMENTS = 60
N_PAGES = 4


def unlike_parts(seed: int, pen: Pen) -> None:
    """The first and last pages have a table; one between may be blank."""
    random = Random(seed)
    for page in range(N_PAGES):
        top, kind = random.uniform(160, 500), random.random()
        if kind < 0.3:
            unruled(pen, entries(random.randint(6, 9), seed * N_PAGES + page), top=top)
        elif kind < 0.9 or page in (0, N_PAGES - 1):
            widths = [random.uniform(45, 75) for _ in range(random.randint(2, 6))]
            pen.table(merged_rows(random, page, len(widths)), top, random.uniform(20, 130), widths)
        pen.turn_page()


def merged_rows(random: Random, page: int, n_cols: int) -> list[list[str]]:
    rows = [[f"p{page}r{row}c{col}" for col in range(n_cols)] for row in range(4)]
    if random.random() < 0.5:
        rows[0][1] = "<"
    if random.random() < 0.5:
        rows[-1][0] = "^"
    return rows


def letters(texts: list[str]) -> list[str]:
    return sorted("".join("".join(texts).split()))


def test_a_forced_join_of_unlike_parts_tiles_its_grid_and_loses_no_text() -> None:
    ids = [str(seed) for seed in range(N_DOCUMENTS)]
    extracted = to_arrow([(key, extract(partial(unlike_parts, int(key)))) for key in ids])
    forced = [
        {"doc_id": key, "page": page + 1, "joins": True} for key in ids for page in range(N_PAGES)
    ]
    derived = derive(extracted | {"ruled_breaks": pa.Table.from_pylist(forced, RULED_BREAKS)})
    tables, printed = dict(table_records(derived)), extracted["cell_lines"].to_pylist()
    for key in ids:
        [table] = tables[key]
        as_rows(table)
        own = [line["text"] for line in printed if line["doc_id"] == key]
        assert letters([cell.text for cell in table.cells]) == letters(own), key


def test_a_forced_join_keeps_the_rows_that_both_parts_have() -> None:
    rows = [["No.", "Item", "Cost"], ["1", "bolts", "12"], ["2", "nuts", "7"]]

    def same_form_twice(pen: Pen) -> None:
        for _ in range(2):
            pen.table(rows, 100)
            pen.turn_page()

    forced = pa.Table.from_pylist([{"doc_id": "a", "page": 2, "joins": True}], RULED_BREAKS)
    derived = derive(to_arrow([("a", extract(same_form_twice))]) | {"ruled_breaks": forced})
    [(_, [table])] = table_records(derived)
    assert as_rows(table) == rows * 2
