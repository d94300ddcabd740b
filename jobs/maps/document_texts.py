"""Find what a document states around a table: its period, and the values of keys."""

import re
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine import lexicon
from tablemill.jobs.maps.cards import ListedTable

MONTHS = lexicon.month_numbers()
MONTH_NAME = lexicon.any_of(sorted(MONTHS, key=len, reverse=True))
YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
DATES = [  # the more exact first
    re.compile(rf"(?<!\d){form}")
    for form in (
        rf"{YEAR}[-./年_](?P<month>\d\d?)[-./月_]{DAY}(?!\d)",
        rf"{DAY}[-./](?P<month>\d\d?)[-./]{YEAR}",
        rf"{DAY}([./])(?P<month>\d\d)\2(?P<year>\d\d)(?![\d./])",
        rf"{DAY}[-. ]*(?:de )?(?P<month>{MONTH_NAME})[-., ]*(?:de )?{YEAR}",
        rf"(?P<month>{MONTH_NAME})\.? {DAY},? {YEAR}",
        rf"(?P<month>{MONTH_NAME})[-.,_ ]*(?:de )?{YEAR}",
        rf"{YEAR}[-年_](?P<month>\d\d?)(?!\d)",
    )
]
LOOK_BACK = timedelta(days=270)  # a statement's rows mostly come before a lone date on it


class Period(NamedTuple):
    start: date
    end: date


def texts_around(db: DuckDBPyConnection, tables: Sequence[ListedTable]) -> dict[str, list[str]]:
    """List the texts of each table's document, by the table's id and the nearest first."""
    if not tables:
        return {}
    keys = {key: [getattr(table, key) for table in tables] for key in ("doc_id", "table_id")}
    db.register("asked", pa.table(keys))
    by_document = defaultdict(list)
    for doc_id, *placed in db.sql(sql.text("maps/document_texts")).fetchall():
        by_document[doc_id].append(placed)
    return {table.table_id: _nearest_first(table, by_document[table.doc_id]) for table in tables}


def _nearest_first(table: ListedTable, placed: list[list[Any]]) -> list[str]:
    first = table.pages[0] if table.pages else 0

    def distance(page: int | None, sheet: str | None) -> tuple[bool, int]:
        return (page > first, abs(page - first)) if page else (sheet != table.sheet, 0)

    texts = [text for *_, text in sorted(placed, key=lambda item: distance(*item[:2]))]
    return [table.caption or "", *texts, table.sheet or "", PurePosixPath(table.path).name]


def key_value(key: str, texts: Sequence[str]) -> str | None:
    """Find the text after a key: after its colon or in the next cell, or else after a space."""
    name = r"\s+".join(map(re.escape, key.rstrip(":： ").split()))
    for form in (
        rf"(?:^|\t){name}\s*[:：\t]",
        rf"\s{name} ?[:：]",
        rf"(?:^|\t){name} (?![^\t\n]*:)",
    ):
        # A value ends with its cell or line, or at the next label.
        pattern = re.compile(rf"(?im){form}\s*(\S.*?)(?=\t|$| [^\W\d]+[:：])")
        if found := next(filter(None, map(pattern.search, texts)), None):
            return found[1].strip()
    return None


def period_of(texts: Sequence[str]) -> Period | None:
    """Find a statement's period: two dates in one text, or else one, or else a year."""
    cue = re.compile(lexicon.pattern("statement_date"))
    dated = [(text, list(_periods(text))) for text in map(str.lower, texts)]
    cued = [found for text, found in dated if found and cue.search(text)]
    others = [found for _, found in dated if found]
    for found in (*cued, *others):
        start, end = min(found).start, max(found).end
        if start < end and len(found) == 2 and (end - start).days <= 366:
            return Period(start, end)
    if others:
        start, end = max(cued[0]) if cued else max(map(max, others))
        return Period(start - LOOK_BACK if start == end else start, end)
    titles = [texts[0], *(text for text, _ in dated if cue.search(text)), *texts[-2:]]
    if year := re.search(rf"(?<!\d){YEAR}", "\n".join(titles)):
        return Period(date(int(year[0]), 1, 1), date(int(year[0]), 12, 31))
    return None


def _periods(text: str) -> Iterator[Period]:
    """Yield each day or month that the text names with its year."""
    for pattern in DATES:
        for found in pattern.finditer(text):
            year = int(found["year"]) + (2000 if len(found["year"]) == 2 else 0)
            month = MONTHS.get(found["month"]) or int(found["month"])
            day = int(found.groupdict().get("day") or 0)
            if month > 12:
                month, day = day, month
            with suppress(ValueError):  # a code that only looks like a date
                last = day or monthrange(year, month)[1]
                yield Period(date(year, month, day or 1), date(year, month, last))
        text = pattern.sub(" ", text)
