"""Offer the commands as Python functions. `tablemill` exports them, and the names imported `as`.

Each imports its work when it is called, so that `connect` does not wait for the stages.
"""

import atexit
import os
import warnings
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Unpack

from duckdb import DuckDBPyConnection

from tablemill.jobs.api.keywords import (
    AnyPath,
    ReadKeywords,
    RunKeywords,
    WriteKeywords,
    given_keywords,
    options_of,
)
from tablemill.jobs.changes.listing import Change as Change
from tablemill.jobs.changes.listing import open_diff
from tablemill.jobs.errors import ConversionError as ConversionError
from tablemill.jobs.errors import JobError as JobError
from tablemill.jobs.options import Options
from tablemill.jobs.query.find import Match as Match
from tablemill.jobs.query.find import find_tables
from tablemill.jobs.query.table import Cell as Cell
from tablemill.jobs.query.table import Table as Table
from tablemill.jobs.query.table import Tables
from tablemill.jobs.store.catalog import connect_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.settings import with_settings
from tablemill.jobs.summary import ForgetSummary as ForgetSummary
from tablemill.jobs.summary import Summary as Summary
from tablemill.jobs.summary import WriteSummary as WriteSummary
from tablemill.jobs.user_files import as_text

AT_EXIT = ExitStack()  # holds the rebound catalogs of moved stores
atexit.register(AT_EXIT.close)


class PartialWarning(UserWarning):
    """Some pages of a document failed or need OCR, so tables may be missing."""


def read(file: AnyPath, **keywords: Unpack[ReadKeywords]) -> Tables:
    """Return one document's tables, found as by `tablemill convert`. Nothing is written.

    Raises ConversionError if the file cannot be read; warns if only some of its pages can.
    """
    from tablemill.jobs.convert import derive_document, tables_of
    from tablemill.jobs.stages.extract import describe_flaws

    derived, parsed = derive_document(Path(file), options_of(keywords, "read"))
    if problem := describe_flaws(parsed):
        warnings.warn(f"{as_text(file)}: {problem}", PartialWarning, stacklevel=2)
    return tables_of(derived)


def run(
    sources: AnyPath | Iterable[AnyPath], store: AnyPath, **keywords: Unpack[RunKeywords]
) -> Summary:
    """Bring a store up to date with files and folders, as `tablemill run` does.

    A keyword that is left out keeps the store's setting.
    A document that fails raises nothing: the summary counts it, and lists it in `problems`.
    """
    from tablemill.jobs import run as job

    paths = _some(sources, "source file")
    options = Options(**with_settings(Path(store), given_keywords(keywords, "run")))
    return job.run(list(map(Path, paths)), Path(store), options)


def write(
    store: AnyPath,
    output: AnyPath | None = None,
    *,
    where: str | None = None,
    single: bool = False,
    **keywords: Unpack[WriteKeywords],
) -> WriteSummary:
    """Write a store's tables again, without their sources, as `tablemill write` does."""
    from tablemill.jobs.write import write

    folder = None if output is None else Path(output)
    return write(Path(store), folder, where, single, options_of(keywords, "write"))


def find(store: AnyPath, words: str, *, limit: int = 10) -> list[Match]:
    """Return the tables of a store that match the words, best first, as `tablemill find` does."""
    if limit < 1:
        raise ValueError(f"limit must be above 0, not {limit}.")
    return find_tables(Store.existing(Path(store)), words, limit)


def diff(store: AnyPath, *, since: int | None = None) -> list[Change]:
    """Return what the last run changed, or every run after `since`, as `tablemill diff` does."""
    with open_diff(Store.existing(Path(store)), since) as found:
        if found.warning:
            warnings.warn(found.warning, stacklevel=2)
        return list(found.changes)


def forget(
    store: AnyPath, paths: AnyPath | Iterable[AnyPath], *, force: bool = False
) -> ForgetSummary:
    """Erase documents, or folders of them, from a store, as `tablemill forget` does."""
    from tablemill.jobs.forget import forget

    return forget(Path(store), [os.fspath(path) for path in _some(paths, "document")], force)


def connect(store: AnyPath) -> DuckDBPyConnection:
    """Open a read-only DuckDB connection to a store's catalog, as its last run left it."""
    return connect_catalog(Store.existing(Path(store)), AT_EXIT)


def _some(given: AnyPath | Iterable[AnyPath], what: str) -> list[AnyPath]:
    paths = [given] if isinstance(given, str | os.PathLike) else list(given)
    if not paths:
        raise ValueError(f"Name at least one {what} or folder.")
    return paths
