"""The commands' flags as keyword arguments. Their defaults are those of `Options`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

from tablemill.engine.writers.layout import PageLayout
from tablemill.jobs.options import Options, format_list

AnyPath = str | os.PathLike[str]

PATHS = ("ocr_model", "language_model", "sheet_model", "password_file", "template")
LAYOUT_FIELDS = {
    "page_width": "width",
    "page_height": "height",
    "margin": "margin",
    "template": "template",
}


class ReadKeywords(TypedDict, total=False):
    reader: Literal["pdfium", "pdfplumber"]
    tables: Literal["all", "ruled"]
    ocr: bool
    ocr_model: AnyPath | None
    language_model: AnyPath | None
    sheet_model: AnyPath | None
    password_file: AnyPath | None
    timeout: float  # seconds
    max_memory: int  # bytes
    ocr_timeout: float
    ocr_memory: int


class WriteKeywords(TypedDict, total=False):
    jobs: int | None
    formats: str | Sequence[str]
    page_width: float  # centimetres, like the next two
    page_height: float
    margin: float
    template: AnyPath | None
    long_docx: bool
    force: bool


class RunKeywords(ReadKeywords, WriteKeywords, total=False):
    records: AnyPath | Sequence[AnyPath]
    retry_failed: bool
    prune: bool
    scheduler: str | None


def options_of(keywords: Mapping[str, Any], known: type[ReadKeywords | WriteKeywords]) -> Options:
    if unknown := keywords.keys() - known.__annotations__:
        choices = ", ".join(known.__annotations__)
        raise TypeError(f"{min(unknown)!r} is not a known keyword. Choose from: {choices}.")
    given = {name: _as_flag(name, value) for name, value in keywords.items()}
    layout = {field: given.pop(name) for name, field in LAYOUT_FIELDS.items() if name in given}
    return Options(layout=PageLayout(**layout), **given)


def _as_flag(name: str, value: Any) -> Any:
    if name == "formats":
        return format_list(value if isinstance(value, str) else ",".join(value) or "none")
    if name == "records":
        return tuple(map(Path, [value] if isinstance(value, str | os.PathLike) else value))
    return Path(value) if name in PATHS and value is not None else value
