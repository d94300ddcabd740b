"""Load the tables that a map matches into a DuckDB file, which appears whole or not at all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine import lexicon
from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.compiling import compile_map
from tablemill.jobs.maps.definition import Map
from tablemill.jobs.maps.matching import Matching, NearMiss, match_tables
from tablemill.jobs.maps.statements import Verdict, check_statements, money_of
from tablemill.jobs.outputs.files import write_lone_file
from tablemill.jobs.query.formats import CHUNK_BYTES
from tablemill.jobs.store.catalog import OLDEST_CLIENT
from tablemill.jobs.store.layout import literal
from tablemill.jobs.summary import counted

MAX_NAMED = 25  # lines of one kind; the file has them all
VERDICT_WORDS = {False: "Not reconciled", None: "Not checked", True: "Reconciled"}


def load_sql(db: DuckDBPyConnection, the_map: Map) -> str:
    return _script(the_map, _matching(db, the_map))


def load_map(db: DuckDBPyConnection, the_map: Map, output: Path, force: bool) -> list[str]:
    """Load the matching tables into `output`, and return the lines of a report."""
    log = Path(f"{output.resolve()}.wal")
    if log.exists() and not force:
        raise JobError(f"{output} has unsaved changes in {log.name}. Close it, or use --force.")
    matching = _matching(db, the_map)
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "output.duckdb")
        with _attached(db, built):
            db.execute(_script(the_map, matching))
            money = money_of(the_map)
            report = [
                *_outcomes(db, the_map, matching),
                *_mixed_units(db, the_map),
                *_idle_layouts(matching),
                *_named([NearMiss(*row) for row in db.table("output.unmatched").fetchall()]),
                *_reconciled(check_statements(db, money) if money else []),
            ]
        with built.open("rb") as file:
            write_lone_file(output, iter(partial(file.read, CHUNK_BYTES), b""), force)
        db.execute("drop table staged")
    log.unlink(missing_ok=True)  # it belongs to the old file
    return report


def _matching(db: DuckDBPyConnection, the_map: Map) -> Matching:
    matching = match_tables(db, the_map.layouts)
    if not any(matching.by_layout):
        problem = "No table matches the map. Compare its headers with those of `tablemill cards`."
        raise JobError("\n".join([problem, *_named(matching.misses)]))
    return matching


def _script(the_map: Map, matching: Matching) -> str:
    month = lexicon.any_of(lexicon.month_numbers())
    day = rf"\d\d?[./-]\d\d?( |$|[./-]\d)|\d\d?[ .-]*{month}(\PL|$)|{month}\.? \d\d?\b|\d+月\d"
    unloaded = sql.text("maps/unloaded").format(opening_date=literal(f"(?i)^(?:{day})"))
    return compile_map(the_map, matching) + "\n" + unloaded


@contextmanager
def _attached(db: DuckDBPyConnection, path: Path) -> Iterator[None]:
    db.execute(f"set temp_directory = {literal(path.with_name('spill'))}")
    db.execute(f"attach {literal(path)} as output (storage_version '{OLDEST_CLIENT}')")
    yield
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


def _reconciled(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Count the statements, and name those that do not reconcile first."""
    n_by_verdict = Counter(verdict.reconciled for verdict in verdicts)
    if n_by_verdict[None] == len(verdicts):
        return
    statements = counted(len(verdicts), "statement")
    yield f"Reconciled {n_by_verdict[True]:,} of {statements}; see the table reconciliation."
    ranked = sorted(verdicts, key=lambda verdict: list(VERDICT_WORDS).index(verdict.reconciled))
    n_sheets = Counter(verdict.source_path for verdict in verdicts)
    for verdict in ranked[:MAX_NAMED]:
        place = _place(verdict, with_sheet=n_sheets[verdict.source_path] > 1)
        detail = verdict.reason or ", ".join(verdict.checked)
        yield f"{VERDICT_WORDS[verdict.reconciled]}: {place}: {detail}"
    if len(verdicts) > MAX_NAMED:
        yield f"And {len(verdicts) - MAX_NAMED:,} more."


def _place(verdict: Verdict, with_sheet: bool) -> str:
    parts = {
        "sheet": verdict.source_sheet if with_sheet else None,
        "page": verdict.source_page,
        "table": None if verdict.source_sheet_row else verdict.source_table,
        "row": verdict.source_sheet_row or verdict.source_row,
    }
    named = (f"{word} {part}" for word, part in parts.items() if part is not None)
    return ", ".join([verdict.source_path, *named])
