"""The queries and maps that people write by hand."""

import json

from tablemill.jobs.errors import JobError


def unicode_text(content: bytes, name: object) -> str:
    try:
        return content.decode(json.detect_encoding(content))  # UTF-8, -16 or -32, BOM or not
    except UnicodeDecodeError as error:
        raise JobError(f"{name} is not Unicode text. Save it as UTF-8.") from error
