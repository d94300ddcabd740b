"""Turn keyword arguments into `Options`.

Only type checkers read the TypedDicts, since they cannot follow jobs/options.py. A test keeps the
two alike.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from tablemill.jobs.options import Options, options_for

AnyPath = str | os.PathLike[str]


class ParseKeywords(TypedDict, total=False):
    reader: Literal["pdfium", "pdfplumber"]
    tables: Literal["all", "ruled"]
    ocr: bool
    ocr_model: AnyPath | None
    language_model: AnyPath | None
    sheet_model: AnyPath | None
    encoding: str | None
    password_file: AnyPath | None
    timeout: float  # seconds
    max_memory: int  # bytes
    ocr_timeout: float
    ocr_memory: int


class ReadKeywords(ParseKeywords, total=False):
    pages: str | int | Iterable[int] | None


class WriteKeywords(TypedDict, total=False):
    jobs: int | None
    formats: str | Sequence[str]
    page_width: float  # centimetres, like the next two
    page_height: float
    margin: float
    template: AnyPath | None
    long_docx: bool
    include_hidden: bool
    force: bool


class RunKeywords(ParseKeywords, WriteKeywords, total=False):
    records: AnyPath | Sequence[AnyPath]
    retry_failed: bool
    prune: bool
    scheduler: str | None


def options_of(keywords: Mapping[str, Any], function: str) -> Options:
    return Options(**given_keywords(keywords, function))


def given_keywords(keywords: Mapping[str, Any], function: str) -> dict[str, Any]:
    known = options_for(function)
    if unknown := keywords.keys() - known.keys():
        choices = ", ".join(known)
        raise TypeError(f"{min(unknown)!r} is not a known keyword. Choose from: {choices}.")
    return {name: known[name].from_python(value) for name, value in keywords.items()}
