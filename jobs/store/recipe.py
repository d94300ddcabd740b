"""Stamp each document with the options that made it, so that it is redone only when they change.

Only plain values are hashed, under the names that users give them. So renaming a class, or adding
an option that is off by default, converts nothing again.
"""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tablemill import sql
from tablemill.engine.extracted import EXTRACTOR_VERSION
from tablemill.jobs.corrections import Correction
from tablemill.jobs.options import OPTIONS, Kind, Option, Options, Stamp
from tablemill.jobs.outputs.files import file_hash

# All that decides what the stages from score to interpret make of an extraction.
STAGE_FILES = (
    *(f"sql/{name}/*.sql" for name in ("macros", "score", "link", "assemble", "interpret")),
    *(f"jobs/stages/{name}.py" for name in ("score", "link", "assemble", "interpret", "sections")),
    "sql/edits/*.sql",
    "jobs/stages/edits.py",
    "engine/lexicon.toml",
    "models/*.onnx",
)
WITH_HIDDEN = ":include_hidden"  # ends a kind of file written with that option; alone, any kind
PAGE_STAMP = re.compile(r"\((\d+):(\w+)\)")


class Recipe(NamedTuple):
    """Fingerprints of all that decides a result, besides the source."""

    rows: str  # of extraction
    stages: str  # the version of the extraction that they read, a colon, and their own stamp
    files: str | None  # their kinds, parted by spaces
    allowance: str  # the limits and passwords, which decide only whether a document fails
    scans: str  # ends the recipe of the rows, but only of a document with scanned pages


def recipe_for(options: Options, templates: Sequence[Mapping[str, object]] = ()) -> Recipe:
    """Stamp a run's options. `templates` holds the settings of each record template."""
    options = replace(options, ocr=options.ocr or bool(options.ocr_model))  # a model implies --ocr
    scans = _fingerprint(_values(options, Stamp.SCANS) | _installed_scripts(options))
    later = _values(options, Stamp.STAGES)
    # Records are read only while parsing, and with the same models.
    parsing = _values(options, Stamp.ROWS) | (later if templates else {})
    return Recipe(
        rows=_fingerprint(EXTRACTOR_VERSION, parsing, *templates),
        stages=f"{EXTRACTOR_VERSION}:{_fingerprint(stages_digest(), later)}",
        # With no format asked for, a run still renews the files that a folder holds.
        files=" ".join(file_kinds(options)) or (WITH_HIDDEN if options.include_hidden else None),
        allowance=_fingerprint(_values(options, Stamp.LIMITS), scans),
        scans=scans,
    )


@cache
def stages_digest() -> str:
    files = (file for pattern in STAGE_FILES for file in sorted(sql.FOLDER.parent.glob(pattern)))
    return _fingerprint(*map(file_hash, files))


def file_kinds(options: Options) -> list[str]:
    """List the kinds of file to write, such as `csv` and `docx:0f3a…`. Only Word has a page."""
    switches = "".join(f":{name}" for name in _values(options, Stamp.FILES))
    word = _values(options, Stamp.WORD)
    return sorted(
        (f"{name}:{_fingerprint(word)}" if name == "docx" and word else name) + switches
        for name in options.formats
    )


def text_stamp(options: Options) -> str:
    """Stamp the options that apply only to text files."""
    values = _values(options, Stamp.TEXT)
    return _fingerprint(values) if values else ""


def corrections_stamp(corrections: Sequence[Correction]) -> str:
    """Stamp the corrections that extraction obeys, page by page, as in `(12:0f3a…)`."""
    marks: dict[int, list[str]] = {}
    for found in filter(lambda found: found.area, corrections):
        marks.setdefault(found.page, []).append(found.as_toml())
    return "".join(f"({page}:{_fingerprint(*marks[page])})" for page in sorted(marks))


def remarked_pages(before: str, after: str) -> list[int]:
    """List the pages whose areas differ between two recipes of rows, if nothing else does."""
    if PAGE_STAMP.sub("", before) != PAGE_STAMP.sub("", after):
        return []
    changed = {*PAGE_STAMP.findall(before)} ^ {*PAGE_STAMP.findall(after)}
    return sorted({int(page) for page, _ in changed})


def edits_stamp(corrections: Sequence[Correction]) -> str:
    """Stamp the corrections that the later stages obey, which need no parsing."""
    edits = [found.as_toml() for found in corrections if not found.area]
    return _fingerprint(*edits) if edits else ""


def _installed_scripts(options: Options) -> dict[str, object]:
    """Tell whether scans can be read in Russian, so that installing Tesseract redoes them."""
    if not options.ocr or options.ocr_model:
        return {}
    from tablemill.models.tesseract import has_russian

    return {"russian": has_russian()}


def _values(options: Options, stamp: Stamp) -> dict[str, object]:
    given = {name: getattr(options, name) for name, each in OPTIONS.items() if each.stamp is stamp}
    return {
        name: _plain(value, OPTIONS[name])
        for name, value in given.items()
        if value is not None and value is not False
    }


def _plain(value: Any, option: Option) -> object:
    if isinstance(value, Path):
        return file_hash(value) if option.stamp is Stamp.WORD else _modification_times(value)
    return float(value) if option.kind in (Kind.SECONDS, Kind.SIZE, Kind.CM) else value  # 2 is 2.0


def _modification_times(path: Path) -> list[int]:
    """Let times stand in for content: a model is slow to hash, and a password's hash is secret."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [file.stat().st_mtime_ns for file in files if file.is_file()]


def _fingerprint(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]
