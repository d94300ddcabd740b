"""Paths as DuckDB needs them."""

import glob
import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from tablemill.jobs.store.layout import Store

# To DuckDB, a backslash parts folders, and every name is UTF-8.
MISREAD = re.compile("[\\\\\ud800-\udfff]")


def as_duckdb_sees(store: Store) -> Store:
    """DuckDB is given a link to a folder whose name it would misread."""
    if os.sep == "\\" or not MISREAD.search(str(store.folder)):
        return store
    name = hashlib.sha256(os.fsencode(store.folder)).hexdigest()[:16]
    link = platformdirs.user_cache_path("tablemill", ensure_exists=True) / f"store-{name}"
    if not link.is_symlink():
        link.symlink_to(store.folder)
    return Store(link)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    """For the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def patterns(files: Iterable[Path]) -> list[str]:
    """read_parquet takes every path for a glob pattern."""
    return [glob.escape(str(file)) for file in files]
