"""The password file: one password a line."""

import json
from pathlib import Path

from tablemill.jobs.errors import JobError


def read_passwords(path: Path | None) -> list[str]:
    """A space at either end may be part of a password or a slip, so both forms are tried."""
    if path is None:
        return []
    lines = _decode(path).splitlines()
    return list(dict.fromkeys(form for line in lines for form in (line, line.strip()) if form))


def _decode(path: Path) -> str:
    if not path.is_file():
        raise JobError(f"The password file {path} is not a file. Name a plain text file.")
    content = path.read_bytes()
    try:
        return content.decode(json.detect_encoding(content))  # UTF-8, or Windows' UTF-16
    except UnicodeDecodeError:
        # The original error holds the file's bytes.
        raise JobError(f"The password file {path} is not UTF-8. Save it as UTF-8.") from None
