"""Search every file of a store for what an erased document may have left."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pyarrow.parquet as pq


def traces(store: Path, *markers: str) -> set[str]:
    """Name the files and folders that hold a marker, in their name or in any reading of them."""
    return {
        str(path.relative_to(store))
        for path in store.rglob("*")
        for content in (bytes(path.relative_to(store)), *_readings(path))
        if any(marker.encode() in content for marker in markers)
    }


def _readings(path: Path) -> Iterator[bytes]:
    if path.is_dir():
        return
    yield path.read_bytes()
    if path.suffix == ".parquet":
        yield str(pq.read_table(path).to_pydict()).encode()
    elif path.suffix == ".duckdb":
        with duckdb.connect(path, read_only=True) as db:
            names = db.sql(
                "select schema_name || '.' || table_name from duckdb_tables()"
            ).fetchall()
            yield str([db.sql(f"from {name}").fetchall() for (name,) in names]).encode()
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from map(archive.read, archive.namelist())
