"""Paths as DuckDB needs them."""

import glob
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from tablemill.jobs.names import as_text
from tablemill.jobs.store.layout import Store


def as_duckdb_sees(store: Store) -> Store:
    """DuckDB cannot name a folder that is not UTF-8 or has a backslash, so it is given a link."""
    if os.sep == "\\" or "\\" not in as_text(store.folder):
        return store
    name = hashlib.sha256(os.fsencode(store.folder)).hexdigest()[:16]
    link = platformdirs.user_cache_path("tablemill", ensure_exists=True) / f"store-{name}"
    if not link.is_symlink():
        link.symlink_to(store.folder)
    return Store(link)


def literal(text: object) -> str:
    """For the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def patterns(files: Iterable[Path]) -> list[str]:
    """read_parquet takes every path for a glob pattern."""
    return [glob.escape(str(file)) for file in files]
