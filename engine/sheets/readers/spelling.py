"""The text of typed cells. Number formats are not read, so each type has one spelling."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CellError

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.sheet import DATE, NUMBER, TEXT

Speller = Callable[[Array], pa.Array]

EXCEL_DIGITS = 15  # what lies beyond them is the noise of binary arithmetic
CONTROLS = r"[\x00-\x08\x0e-\x1f\x{fffe}\x{ffff}]"  # XML, and so Word, refuses them
LINE_ENDS = r"\r\n?|[\x0b\x0c]"


def spell_texts(values: Array) -> pa.Array:
    texts = pa.array(values, pa.large_string())
    for pattern, replacement in (CONTROLS, ""), (LINE_ENDS, "\n"):
        if pc.any(pc.match_substring_regex(texts, pattern)).as_py():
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
