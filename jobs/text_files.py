"""The files that people write by hand: queries, maps, templates, corrections and passwords."""

import json
import re
import tomllib
from typing import Any

from tablemill.jobs.errors import JobError

LINE_ENDS = re.compile(r"\r\n?")
MAX_QUOTED = 100  # characters of a faulty line


def unicode_text(content: bytes, name: object) -> str:
    try:
        text = content.decode(json.detect_encoding(content))  # UTF-8, -16 or -32, BOM or not
    except UnicodeDecodeError:
        # The original error holds the file's bytes, which may be passwords.
        raise JobError(f"{name} is not Unicode text. Save it as UTF-8.") from None
    return LINE_ENDS.sub("\n", text)


def parsed_toml(text: str, name: object) -> dict[str, Any]:
    """A faulty line is quoted, which shows what an editor hides, such as a no-break space."""
    try:
        # Without a last newline, a mistake in the last line would have no line number.
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        line = f"{text}\n".split("\n")[int(place[1]) - 1][:MAX_QUOTED] if place else None
        remedy = f"Correct {line!r}" if line else "Close what is left open"
        raise JobError(f"{name} is not valid TOML: {error}. {remedy}.") from error
