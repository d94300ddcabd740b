"""Find which tables a map takes, and which it only just misses."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.maps.cards import ListedTable, list_tables
from tablemill.jobs.maps.definition import Layout
from tablemill.jobs.user_files import fits, path_fits

NEAR_SHARE = 0.5  # of a layout's headers make a table worth naming


@dataclass(frozen=True)
class Match:
    table: ListedTable
    cols: dict[str, int]  # by the name of the loaded column


@dataclass(frozen=True)
class NearMiss:
    path: str
    table_id: str | None
    reason: str


@dataclass(frozen=True)
class Matching:
    by_layout: list[list[Match]]
    misses: list[NearMiss]


def match_tables(db: DuckDBPyConnection, layouts: Sequence[Layout]) -> Matching:
    """Give each table to the first layout that fits it, so that none is loaded twice."""
    found = Matching([[] for _ in layouts], [])
    needs = [[list(map(_folded, names)) for names in _needed(layout)] for layout in layouts]
    taken: set[tuple[str, int]] = set()  # a map may name a copy's path and not the first's
    seen: set[str] = set()
    for table in sorted(list_tables(db), key=lambda table: table.duplicate_of is not None):
        if (key := (table.duplicate_of or table.doc_id, table.number)) in taken:
            seen.add(table.path)
            continue
        cols = {_folded(name): col for col, name in reversed(list(enumerate(table.header)))}
        having = (n for n, own in enumerate(needs) if not any(map(cols.keys().isdisjoint, own)))
        n = next((n for n in having if not any(_unmet_conditions(table, layouts[n]))), None)
        if n is None:
            found.misses.extend(_near_miss(table, cols, layouts))
        else:
            found.by_layout[n].append(Match(table, _bound(layouts[n], cols)))
            taken.add(key)
            seen.add(table.path)
    seen |= {miss.path for miss in found.misses}
    found.misses.extend(_missed_documents(db, layouts, seen))
    return found


@cache
def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _col_of(headers: Sequence[str], cols: dict[str, int]) -> int | None:
    return next((cols[_folded(name)] for name in headers if _folded(name) in cols), None)


def _bound(layout: Layout, cols: dict[str, int]) -> dict[str, int]:
    found = {name: _col_of(source.headers, cols) for name, source in layout.columns.items()}
    return {name: col for name, col in found.items() if col is not None}


def _needed(layout: Layout) -> list[tuple[str, ...]]:
    """List the layout's groups of headers. A table must have one header of each group."""
    mapped = [source.headers for source in layout.columns.values() if source.headers]
    return mapped + [(name,) for name in layout.header]


def _near_miss(
    table: ListedTable, cols: dict[str, int], layouts: Sequence[Layout]
) -> Iterator[NearMiss]:
    faults = (_faults(table, cols, layout) for layout in layouts)
    if near := [(len(own), n, own) for n, own in enumerate(faults, 1) if own]:
        _, n, nearest = min(near)
        yield NearMiss(table.path, table.table_id, f"layout {n}: {'; '.join(nearest)}")


def _faults(table: ListedTable, cols: dict[str, int], layout: Layout) -> list[str] | None:
    """List why the table does not fit the layout, or return None if it does not come near."""
    needed = _needed(layout)
    absent = [f"no column {names[0]!r}" for names in needed if _col_of(names, cols) is None]
    if len(absent) > (1 - NEAR_SHARE) * len(needed):
        return None
    unmet = list(_unmet_conditions(table, layout))
    return None if absent and unmet else absent + unmet


def _unmet_conditions(table: ListedTable, layout: Layout) -> Iterator[str]:
    if not path_fits(table.path, layout.files):
        yield f"the file is not {layout.files!r}"
    if not fits(table.caption, f"*{layout.caption}*"):
        yield f"the caption lacks {layout.caption!r}"
    if not fits(table.sheet, layout.sheet):
        yield f"the sheet is not {layout.sheet!r}"
    if layout.main_only and table.is_main is False:
        yield "not its sheet's main table"


def _missed_documents(
    db: DuckDBPyConnection, layouts: Sequence[Layout], seen: set[str]
) -> Iterator[NearMiss]:
    """Yield the files that were not read whole, or that the map names but takes nothing from."""
    named = {layout.files for layout in layouts}
    for path, trouble in db.sql(sql.text("maps/documents")).fetchall():
        patterns = {pattern for pattern in named if path_fits(path, pattern)}
        if patterns and trouble:
            yield NearMiss(path, None, trouble)
        elif patterns - {Layout.files} and path not in seen:
            yield NearMiss(path, None, "no table of this file matches")
