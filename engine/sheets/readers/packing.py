"""Pack a reader's rows of Python values into a `Sheet`, a batch at a time.

Each type of value has one spelling as text. Number formats are applied later.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CellError

from tablemill.engine.arrays import Array
from tablemill.engine.limits import MAX_SHEET_SLOTS, check_limit
from tablemill.engine.sheets.sheet import DATE, NUMBER, TEXT, Sheet, plain_sheet, text_arrays

Speller = Callable[[Array], pa.Array]

EXCEL_DIGITS = 15  # what lies beyond them is the noise of binary arithmetic
CONTROLS = r"[\x00-\x08\x0e-\x1f\x{fffe}\x{ffff}]"  # XML, and so Word, refuses them
LINE_ENDS = r"\r\n?|[\x0b\x0c]"

BATCH_SLOTS = 1 << 16  # that are Python objects at one time
CELLS = pa.schema(
    {"row": pa.int32(), "col": pa.int32(), "kind": pa.uint8(), "text": pa.large_string()}
)


def spell_texts(values: Array) -> pa.Array:
    texts = pa.array(values, pa.large_string())
    if pc.any(pc.match_substring_regex(texts, f"{CONTROLS}|{LINE_ENDS}")).as_py():
        for pattern, replacement in (CONTROLS, ""), (LINE_ENDS, "\n"):
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    return pc.utf8_trim_whitespace(texts)


def spell_floats(values: Array) -> pa.Array:
    numbers = values.astype(np.float64) + 0.0  # which makes 0 of -0
    texts = pa.array(numbers).cast(pa.large_string())
    is_odd = pc.or_(
        pc.greater(pc.binary_length(texts), EXCEL_DIGITS), pc.match_substring(texts, "e")
    )
    odd = numbers[is_odd.to_numpy(zero_copy_only=False)]
    return pc.replace_with_mask(texts, is_odd, _each(_positional)(odd))


def _positional(number: float) -> str:
    digits = None if number.is_integer() else EXCEL_DIGITS
    return np.format_float_positional(number, digits, fractional=False, trim="-")


def _spell_dates(values: Array) -> pa.Array:
    return pa.array(values, pa.date32()).cast(pa.large_string())


def _duration(length: timedelta) -> str:
    minutes, seconds = divmod(round(abs(length.total_seconds())), 60)
    return f"{'-' * (length.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _each(spell: Callable[[Any], str]) -> Speller:
    return lambda values: pa.array(map(spell, values.tolist()), pa.large_string())


SPELLERS: dict[type, tuple[int, Speller]] = {
    str: (TEXT, spell_texts),
    float: (NUMBER, spell_floats),
    int: (NUMBER, _each(str)),
    bool: (TEXT, _each(lambda truth: str(truth).upper())),
    CellError: (TEXT, _each(lambda error: error.value or "#ERROR!")),
    date: (DATE, _spell_dates),
    datetime: (DATE, _each(lambda moment: str(moment).removesuffix(" 00:00:00"))),
    time: (DATE, _each(str)),
    timedelta: (DATE, _each(_duration)),
}
TYPE_CODES = {kind: code for code, kind in enumerate([*SPELLERS, type(None)])}


def pack(name: str, rows: Iterable[list[Any]]) -> Sheet:
    """Make a sheet of rows that may differ in length. None and blank text are not cells."""
    batches, n_cells = [], 0
    for batch in _batches(rows):
        batches.append(_cells(*batch))
        n_cells += len(batches[-1])
        check_limit(n_cells, MAX_SHEET_SLOTS, f"cells in sheet {name!r}", "split the file")
    cells = pa.concat_tables([CELLS.empty_table(), *batches])
    utf8, offsets = text_arrays(cells["text"].combine_chunks())
    return plain_sheet(
        rows=np.array(cells["row"]),
        cols=np.array(cells["col"]),
        kinds=np.array(cells["kind"]),
        utf8=utf8,
        offsets=offsets,
    )


def _batches(rows: Iterable[list[Any]]) -> Iterator[tuple[int, list[Any], list[int]]]:
    """Yield a first row's number, with the values and the lengths of some rows from there on.

    No row's own list is kept, or the garbage collector would search them again and again.
    """
    values: list[Any] = []
    lengths: list[int] = []
    first_row = 0
    for row in rows:
        values += row
        lengths.append(len(row))
        if len(values) + len(lengths) >= BATCH_SLOTS:
            yield first_row, values, lengths
            first_row, values, lengths = first_row + len(lengths), [], []
    yield first_row, values, lengths


def _cells(first_row: int, values: list[Any], lengths: list[int]) -> pa.Table:
    slots, kinds, texts = _spelled(values)
    starts = np.cumsum([0, *lengths])
    row_of = np.repeat(np.arange(len(lengths)), np.diff(starts))[slots]
    cells = pa.table([first_row + row_of, slots - starts[row_of], kinds, texts], schema=CELLS)
    return cells.filter(pc.not_equal(texts, ""))


def _spelled(values: list[Any]) -> tuple[Array, Array, pa.Array]:
    """Return the values' places, kinds and texts. Each type is spelled in one call."""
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
