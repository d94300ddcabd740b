"""Turn the bytes of a text file into text, and say when its letters may be wrong."""

import codecs
import re
from typing import NamedTuple

import chardet

from tablemill.engine.errors import DocumentError

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WESTERN = "cp1252"
# The confidence at which a guess is trusted. A Western file's few accents and signs never give
# much, and pass for some encodings more easily than for others.
TRUSTED_FROM = {
    **dict.fromkeys((*UNICODE, WESTERN), 0.0),
    **dict.fromkeys(("cp1251", "gb18030"), 0.04),
    **dict.fromkeys(("cp1250", "big5hkscs", "cp932", "euc_jis_2004", "cp949"), 0.1),
    **dict.fromkeys(("cp866", "koi8-r"), 0.2),
    **dict.fromkeys(("cp874", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"), 0.2),
}
NOISE = 0.03  # below this confidence, an untrusted guess is less often right than WESTERN
SEPARATORS = re.compile(rb"[\t,;<>]")  # not the bar, which can be half of a Chinese letter
REMEDY = "name its encoding with --encoding, or save it as UTF-8"


class Decoded(NamedTuple):
    text: str
    encoding: str
    doubt: str | None


def decode(data: bytes, named: str | None) -> Decoded:
    """Decode a file. `named` is its encoding unless it is Unicode, which shows itself."""
    sample = _telling_part(data)
    guess = chardet.detect(
        sample,
        include_encodings=TRUSTED_FROM,
        max_bytes=len(sample) + 1,
        compat_names=False,
        empty_input_encoding="ascii",
    )
    if guess["encoding"] is None:
        raise DocumentError(
            f"the file is not text; if it is a workbook, correct its extension, or else {REMEDY}"
        )
    encoding, doubt = codecs.lookup(guess["encoding"]).name, None
    if named and encoding not in UNICODE:
        encoding = codecs.lookup(named).name
    elif encoding not in UNICODE and _reads_as_western(sample, encoding):
        encoding = WESTERN
    elif guess["confidence"] < TRUSTED_FROM[encoding]:
        encoding = WESTERN if guess["confidence"] < NOISE else encoding
        doubt = f"it was read as {encoding}, which is a guess; {REMEDY}"
    name = re.sub(r"^cp(?=125)", "windows-", encoding)
    try:
        return Decoded(data.decode(encoding), name, doubt)
    except UnicodeDecodeError as error:
        doubt = f"byte {error.start:,} is not {encoding}, and reads as \ufffd; mend it, or {REMEDY}"
        return Decoded(data.decode(encoding, "replace"), name, doubt)


def _reads_as_western(sample: bytes, encoding: str) -> bool:
    return sample.decode(encoding, "replace") == sample.decode(WESTERN, "replace")


def _telling_part(data: bytes) -> bytes:
    """Keep the distinct cells that are not ASCII, since figures drown them in chardet's score."""
    if b"\0" in data:  # UTF-16, or no text: neither can be cut at single bytes
        return data
    lines = b",".join(line for line in data.splitlines() if not line.isascii())
    return b"\n".join(cell for cell in dict.fromkeys(SEPARATORS.split(lines)) if not cell.isascii())
