"""Turn the bytes of a text file into text, and say when its letters may be wrong."""

import codecs
import io
import re
from itertools import filterfalse
from typing import NamedTuple

import chardet

from tablemill.engine.errors import DocumentError

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
LEGACY = (
    *(f"cp{page}" for page in (866, 874, 932, 949, *range(1250, 1258))),
    *("gb18030", "big5hkscs", "euc_jis_2004", "koi8-r"),
)
# How far a guess's confidence must lead that of the next reading. Confidence alone says little:
# it is low for any short text, and the same for "£" as for "Ł".
MIN_LEAD = 0.03
# Ends a line at each separator but the bar, which can be half of a Chinese letter.
CELL_PER_LINE = bytes.maketrans(b"\t,;<>\r", b"\n" * 6)
LONE_BYTE = re.compile(rb" ([\x80-\xff]) ")  # " × " would score as the common Russian word " в "
REMEDY = "name its encoding with --encoding, or save it as UTF-8"


class Decoded(NamedTuple):
    text: str
    encoding: str
    doubt: str | None


def decode(data: bytes, named: str | None) -> Decoded:
    """Decode a file. `named` is its encoding unless it is Unicode, which shows itself."""
    sample = _telling_part(data)
    best, *others = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=UNICODE + LEGACY,
        max_bytes=len(sample) + 1,
        compat_names=False,
        empty_input_encoding="ascii",
    )
    if best["encoding"] is None:
        raise DocumentError(
            f"the file is not text; if it is a workbook, correct its extension, or else {REMEDY}"
        )
    encoding, doubt = codecs.lookup(best["encoding"]).name, None
    if named and encoding not in UNICODE:
        encoding = codecs.lookup(named).name
    elif best["confidence"] - _next_confidence(sample, encoding, others) < MIN_LEAD:
        doubt = f"it was read as {encoding}, which is a guess; {REMEDY}"
    name = re.sub(r"^cp(?=125)", "windows-", encoding)
    try:
        return Decoded(data.decode(encoding), name, doubt)
    except UnicodeDecodeError as error:
        doubt = f"byte {error.start:,} is not {encoding}, and reads as \ufffd; mend it, or {REMEDY}"
        return Decoded(data.decode(encoding, "replace"), name, doubt)


def _next_confidence(sample: bytes, encoding: str, others: list[chardet.DetectionDict]) -> float:
    """Return the confidence of the first other guess that gives other letters."""
    text = sample.decode(encoding, "replace")
    for guess in others:
        if sample.decode(guess["encoding"] or encoding, "replace") != text:
            return guess["confidence"]
    return 0.0


def _telling_part(data: bytes) -> bytes:
    """Keep the distinct cells that are not ASCII.

    chardet scores only the first 16 KB whatever `max_bytes` is, and figures drown the letters.
    """
    if b"\0" in data:  # UTF-16, or no text: neither can be cut at single bytes
        return data
    lines = io.BytesIO(data.translate(CELL_PER_LINE) + b"\n")
    cells = dict.fromkeys(filterfalse(bytes.isascii, lines))
    return LONE_BYTE.sub(rb"\1", b"".join(cells)[:-1])
