"""Load the tables that a map matches into a DuckDB file, which appears whole or not at all."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.compiling import compile_map
from tablemill.jobs.maps.definition import Map
from tablemill.jobs.maps.matching import Matching, NearMiss, match_tables
from tablemill.jobs.outputs.files import write_lone_file
from tablemill.jobs.query.formats import CHUNK_BYTES
from tablemill.jobs.store.catalog import OLDEST_CLIENT
from tablemill.jobs.store.layout import literal
from tablemill.jobs.summary import counted

MAX_NAMED = 10  # misses; the file has them all


def load_sql(db: DuckDBPyConnection, the_map: Map) -> str:
    return compile_map(the_map, _matching(db, the_map))


def load_map(db: DuckDBPyConnection, the_map: Map, output: Path, force: bool) -> list[str]:
    """Load the matching tables into `output`, and return the lines of a report."""
    log = Path(f"{output.resolve()}.wal")
    if log.exists() and not force:
        raise JobError(f"{output} has unsaved changes in {log.name}. Close it, or use --force.")
    matching = _matching(db, the_map)
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "output.duckdb")
        _build(db, compile_map(the_map, matching), built)
        report = [*_outcomes(db, the_map, matching), *_mixed_units(db, the_map)]
        with built.open("rb") as file:
            write_lone_file(output, iter(partial(file.read, CHUNK_BYTES), b""), force)
        db.execute("drop table staged")
    log.unlink(missing_ok=True)  # it belongs to the old file
    return [*report, *_idle_layouts(matching), *_named(matching.misses)]


def _matching(db: DuckDBPyConnection, the_map: Map) -> Matching:
    matching = match_tables(db, the_map.layouts)
    if not any(matching.by_layout):
        problem = "No table matches the map. Compare its headers with those of `tablemill cards`."
        raise JobError("\n".join([problem, *_named(matching.misses)]))
    return matching


def _build(db: DuckDBPyConnection, script: str, path: Path) -> None:
    db.execute(f"set temp_directory = {literal(path.with_name('spill'))}")
    db.execute(f"attach {literal(path)} as output (storage_version '{OLDEST_CLIENT}')")
    db.execute(script)
    db.execute("checkpoint output; detach output")  # detaching alone would hide a full disk


def _outcomes(db: DuckDBPyConnection, the_map: Map, matching: Matching) -> Iterator[str]:
    outcomes = db.sql(sql.text("maps/outcomes")).fetchall()
    n_loaded = sum(n_rows for outcome, _, n_rows, _ in outcomes if outcome == "loaded")
    tables = counted(sum(map(len, matching.by_layout)), "table")
    yield f"Loaded {counted(n_loaded, 'row')} from {tables} into {the_map.table}."
    for outcome, reason, n_rows, first in outcomes:
        if outcome == "rejected":
            yield f"Rejected {counted(n_rows, 'row')}; see the table rejects. The first: {first}"
        elif outcome == "skipped":
            yield f"Skipped {n_rows:,}: {reason}"


def _mixed_units(db: DuckDBPyConnection, the_map: Map) -> Iterator[str]:
    for n, name in enumerate(the_map.types, 1):
        [(units,)] = db.sql(sql.text("maps/units").format(n=n)).fetchall()
        if units and len(units) > 1:
            yield f"{name} is printed in several units, and none is applied: {', '.join(units)}"


def _idle_layouts(matching: Matching) -> Iterator[str]:
    for n, matches in enumerate(matching.by_layout, 1):
        if not matches:
            yield f"Layout {n} took no table."


def _named(misses: Sequence[NearMiss]) -> Iterator[str]:
    for miss in misses[:MAX_NAMED]:
        table = f", table {miss.table_id}" if miss.table_id else ""
        yield f"Check {miss.path}{table}: {miss.reason}"
    if len(misses) > MAX_NAMED:
        yield f"And {len(misses) - MAX_NAMED:,} more, which a load lists in the table unmatched."
