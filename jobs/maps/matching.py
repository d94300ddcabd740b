"""Find which tables a map takes, and which it only just misses."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.maps.cards import ListedTable, list_tables
from tablemill.jobs.maps.definition import Header, Layout
from tablemill.jobs.maps.document_texts import Period, key_value, period_of, texts_around
from tablemill.jobs.user_files import fits, path_fits

NEAR_SHARE = 0.5  # of a layout's headers make a table worth naming


@dataclass(frozen=True)
class MatchedTable:
    table: ListedTable
    cols: dict[str, int]  # by the names of `Layout.cells`
    unpivoted: list[int] = field(default_factory=list)
    stated: dict[str, str | None] = field(default_factory=dict)  # the values of keys, by column
    period: Period | None = None


@dataclass(frozen=True)
class NearMiss:
    path: str
    table_id: str | None
    reason: str


@dataclass(frozen=True)
class Matching:
    by_layout: list[list[MatchedTable]]
    misses: list[NearMiss]


def match_tables(db: DuckDBPyConnection, layouts: Sequence[Layout]) -> Matching:
    """Give each table to the first layout that fits it, so that none is loaded twice."""
    found = Matching([], [])
    needs = [[list(map(_folded, names)) for names in _needed(layout)] for layout in layouts]
    by_table: list[list[ListedTable]] = [[] for _ in layouts]
    taken: set[tuple[str, int]] = set()  # a map may name a copy's path and not the first's
    seen: set[str] = set()
    for table in sorted(list_tables(db), key=lambda table: table.duplicate_of is not None):
        if (key := (table.duplicate_of or table.doc_id, table.number)) in taken:
            seen.add(table.path)
            continue
        cols = _cols(table)
        having = (n for n, own in enumerate(needs) if not any(map(cols.keys().isdisjoint, own)))
        n = next((n for n in having if not any(_unmet_conditions(table, layouts[n]))), None)
        if n is None:
            found.misses.extend(_near_miss(table, cols, layouts))
        else:
            by_table[n].append(table)
            taken.add(key)
            seen.add(table.path)
    for layout, tables in zip(layouts, by_table, strict=True):
        found.by_layout.append(list(_matches(db, layout, tables)))
    seen |= {miss.path for miss in found.misses}
    found.misses.extend(_missed_documents(db, layouts, seen))
    return found


def takes(layout: Layout, table: ListedTable) -> bool:
    cols = _cols(table)
    has_headers = all(_col_of(names, cols) is not None for names in _needed(layout))
    return has_headers and not any(_unmet_conditions(table, layout))


def _matches(
    db: DuckDBPyConnection, layout: Layout, tables: list[ListedTable]
) -> Iterator[MatchedTable]:
    keys = {name: s.text for name, s in layout.columns.items() if s.origin == "key" and s.text}
    needs_period = any(source.year == "period" for source in layout.columns.values())
    around = texts_around(db, tables) if keys or needs_period else {}
    for table in tables:
        texts, cols = around.get(table.table_id, []), _cols(table)
        found = {name: _col_of(headers, cols) for name, headers in layout.cells.items()}
        bound = {name: col for name, col in found.items() if col is not None}
        yield MatchedTable(
            table,
            bound,
            [col for col in _unpivoted(db, layout, table) if col not in bound.values()],
            {name: key_value(key, texts) for name, key in keys.items()},
            period_of(texts) if needs_period else None,
        )


def _unpivoted(db: DuckDBPyConnection, layout: Layout, table: ListedTable) -> list[int]:
    if not layout.unpivot:
        return []
    cols = _cols(table)
    if not layout.unpivot.pattern:
        return sorted({cols[name] for name in map(_folded, layout.unpivot.headers) if name in cols})
    query = "select regexp_matches(unnest(?::varchar[]), ?)"
    fitting = db.execute(query, [table.header, layout.unpivot.pattern]).fetchall()
    return [col for col, (does_fit,) in enumerate(fitting) if does_fit]


def _cols(table: ListedTable) -> dict[Header, int]:
    named = {_folded(name): col for col, name in reversed(list(enumerate(table.header)))}
    return named | {col + 1: col for col in range(len(table.header))}


@cache
def _folded(name: Header) -> Header:
    if isinstance(name, int):
        return name
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _col_of(headers: Sequence[Header], cols: dict[Header, int]) -> int | None:
    return next((cols[_folded(name)] for name in headers if _folded(name) in cols), None)


def _needed(layout: Layout) -> list[tuple[Header, ...]]:
    """List the layout's groups of headers. A table must have one header of each group."""
    needed = [*dict.fromkeys(layout.cells.values()), *((name,) for name in layout.header)]
    return needed + ([layout.unpivot.headers] if layout.unpivot and layout.unpivot.headers else [])


def _is_by_position(layout: Layout) -> bool:
    return all(isinstance(name, int) for names in _needed(layout) for name in names)


def _near_miss(
    table: ListedTable, cols: dict[Header, int], layouts: Sequence[Layout]
) -> Iterator[NearMiss]:
    faults = (_faults(table, cols, layout) for layout in layouts)
    if near := [(len(own), n, own) for n, own in enumerate(faults, 1) if own]:
        _, n, nearest = min(near)
        yield NearMiss(table.path, table.table_id, f"layout {n}: {'; '.join(nearest)}")


def _faults(table: ListedTable, cols: dict[Header, int], layout: Layout) -> list[str] | None:
    """List why the table does not fit the layout, or return None if it does not come near."""
    if table.header_rows and _is_by_position(layout):
        return None
    needed = _needed(layout)
    absent = [f"no column {names[0]!r}" for names in needed if _col_of(names, cols) is None]
    if len(absent) > (1 - NEAR_SHARE) * len(needed):
        return None
    unmet = list(_unmet_conditions(table, layout))
    return None if absent and unmet else absent + unmet


def _unmet_conditions(table: ListedTable, layout: Layout) -> Iterator[str]:
    if not path_fits(table.path, layout.files):
        yield f"the file is not {layout.files!r}"
    if not any(fits(title, f"*{layout.caption}*") for title in (table.caption, table.banner)):
        yield f"the caption lacks {layout.caption!r}"
    if not fits(table.sheet, layout.sheet):
        yield f"the sheet is not {layout.sheet!r}"
    if layout.main_only and table.is_main is False:
        yield "not its sheet's main table"
    if table.header_rows and layout.files == Layout.files and _is_by_position(layout):
        yield "it has a header"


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
