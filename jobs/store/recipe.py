"""Fingerprint the options, so that a document is redone just when its result would differ."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tablemill.engine.extracted import EXTRACTOR_VERSION
from tablemill.jobs.corrections import Correction
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.files import file_hash
from tablemill.jobs.records.template import Template


class Recipe(NamedTuple):
    """Fingerprints of all that decides a result, besides the source."""

    rows: str
    files: str | None  # their kinds, parted by spaces; None where no files are asked for
    allowance: str  # the limits and passwords, which decide only whether a document fails
    scans: str  # ends the recipe of the rows, but only of a document with scanned pages


def recipe_for(options: Options, templates: Sequence[Template] = ()) -> Recipe:
    models = _stamps(options.language_model), _stamps(options.sheet_model)
    scans = _fingerprint(options.ocr or bool(options.ocr_model), _stamps(options.ocr_model))
    seconds = float(options.timeout), float(options.ocr_timeout)
    limits = (*seconds, options.max_memory, options.ocr_memory)
    return Recipe(
        rows=_fingerprint(EXTRACTOR_VERSION, options.reader, options.tables, models, *templates),
        files=" ".join(file_kinds(options)) or None,
        allowance=_fingerprint(limits, _stamps(options.password_file), scans),
        scans=scans,
    )


def file_kinds(options: Options) -> list[str]:
    """Such as `csv` and `docx:0f3a…`. Only Word files depend on the page."""
    template = options.layout.template
    layout = replace(options.layout, template=None)
    page = _fingerprint(template and file_hash(template), layout, options.long_docx)
    return sorted(f"docx:{page}" if name == "docx" else name for name in options.formats)


def corrections_stamp(corrections: Sequence[Correction]) -> str:
    return _fingerprint(*map(Correction.as_toml, corrections)) if corrections else ""


def _stamps(path: Path | None) -> list[int]:
    """Times stand in for content: a model is slow to hash, and a password's hash is a secret."""
    if path is None:
        return []
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [file.stat().st_mtime_ns for file in files if file.is_file()]


def _fingerprint(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
