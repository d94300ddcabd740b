"""The password file: one password a line."""

from pathlib import Path

from tablemill.jobs.errors import JobError
from tablemill.jobs.text_files import unicode_text


def read_passwords(path: Path | None) -> list[str]:
    """A space at either end may be part of a password or a slip, so both forms are tried."""
    if path is None:
        return []
    if not path.is_file():
        raise JobError(f"The password file {path} is not a file. Name a plain text file.")
    lines = unicode_text(path.read_bytes(), f"The password file {path}").split("\n")
    return list(dict.fromkeys(form for line in lines for form in (line, line.strip()) if form))
