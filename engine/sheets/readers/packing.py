"""Pack a reader's rows of Python values into a `Sheet`, a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.arrays import Array
from tablemill.engine.limits import MAX_SHEET_SLOTS, check_limit
from tablemill.engine.sheets.readers.spelling import SPELLERS
from tablemill.engine.sheets.sheet import Sheet

BATCH_SLOTS = 1 << 16  # that are Python objects at one time
TYPE_CODES = {kind: code for code, kind in enumerate([*SPELLERS, type(None)])}
CELLS = pa.schema(
    {"row": pa.int32(), "col": pa.int32(), "kind": pa.uint8(), "text": pa.large_string()}
)


def pack(name: str, rows: Iterable[list[Any]]) -> Sheet:
    """Rows may differ in length. None and blank text are no cell."""
    batches, n_cells = [], 0
    for first_row, batch in _batches(rows):
        batches.append(_cells(first_row, batch))
        n_cells += len(batches[-1])
        check_limit(n_cells, MAX_SHEET_SLOTS, f"cells in sheet {name!r}", "split the file")
    cells = pa.concat_tables([CELLS.empty_table(), *batches])
    _, offsets, utf8 = cells["text"].combine_chunks().buffers()
    return Sheet(
        rows=np.array(cells["row"]),
        cols=np.array(cells["col"]),
        kinds=np.array(cells["kind"]),
        utf8=np.frombuffer(utf8 or b"", np.uint8).copy(),
        offsets=np.frombuffer(offsets, np.int64, n_cells + 1).copy(),
        merges=np.empty((0, 4), np.int32),
    )


def _batches(rows: Iterable[list[Any]]) -> Iterator[tuple[int, list[list[Any]]]]:
    batch: list[list[Any]] = []
    first_row = n_slots = 0
    for row in rows:
        batch.append(row)
        n_slots += len(row) + 1
        if n_slots >= BATCH_SLOTS:
            yield first_row, batch
            first_row, batch, n_slots = first_row + len(batch), [], 0
    yield first_row, batch


def _cells(first_row: int, rows: list[list[Any]]) -> pa.Table:
    starts = np.cumsum([0, *map(len, rows)])
    slots, kinds, texts = _spelled(list(chain.from_iterable(rows)))
    row_of = np.searchsorted(starts, slots, side="right") - 1
    cells = pa.table([first_row + row_of, slots - starts[row_of], kinds, texts], schema=CELLS)
    return cells.filter(pc.not_equal(texts, ""))


def _spelled(values: list[Any]) -> tuple[Array, Array, pa.Array]:
    """Where the values are, their kinds and their texts. Each type is spelled in one call."""
    codes = np.frombuffer(bytes(map(TYPE_CODES.__getitem__, map(type, values))), np.uint8)
    objects = np.fromiter(values, object, len(values))
    slots = np.flatnonzero(codes < len(SPELLERS))
    kinds, texts = np.empty(len(slots), np.uint8), [pa.array([], pa.large_string())]
    codes, objects = codes[slots], objects[slots]
    for code, (kind, spell) in enumerate(SPELLERS.values()):
        if (is_own := codes == code).any():
            kinds[is_own] = kind
            texts.append(spell(objects[is_own]))
    by_type = pa.array(np.argsort(codes, kind="stable"))
    return slots, kinds, pa.concat_arrays(texts).take(pc.inverse_permutation(by_type))
