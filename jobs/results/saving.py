"""A query's result as a file, which appears whole or not at all."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from duckdb import DuckDBPyRelation

from tablemill.jobs.outputs.lone_file import write_lone_file
from tablemill.jobs.results import RENDERERS
from tablemill.jobs.results.values import fetch

CHUNK_BYTES = 1 << 20


def save(relation: DuckDBPyRelation, format_name: str, path: Path, force: bool) -> int:
    """Returns how many numbers and dates the format could hold only as text."""
    if render := RENDERERS.get(format_name):
        write_lone_file(path, map(str.encode, render(fetch(relation))), force)
        return 0
    with TemporaryFile() as file:
        n_kept_as_text = _write_binary(relation, format_name, file)
        file.seek(0)
        write_lone_file(path, iter(partial(file.read, CHUNK_BYTES), b""), force)
    return n_kept_as_text


def _write_binary(relation: DuckDBPyRelation, format_name: str, file: IO[bytes]) -> int:
    """Each format's library is imported only for that format."""
    if format_name == "xlsx":
        from tablemill.jobs.results.as_xlsx import write_xlsx

        return write_xlsx(relation, file)
    from tablemill.jobs.results.as_parquet import write_parquet

    write_parquet(relation, file)
    return 0
