"""Tell from a sample of its rows what a table's columns hold: dates, figures, flags or text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine import lexicon
from tablemill.jobs.maps.cards import DASH, TYPED_SHARE, ListedTable
from tablemill.jobs.maps.column_sql import suffixed_figure
from tablemill.jobs.maps.definition import ColumnSource, Header
from tablemill.jobs.maps.document_texts import MONTHS, Period

SAMPLED_ROWS = 120
MAX_CHARACTERS = 120
DATED_SHARE = 0.5  # of a column's cells; the others may be labels, or text that runs on
SIDE_WORDS = {side: re.compile(words) for side, words in lexicon.meanings("sides").items()}
COMPACT_DATE = re.compile(r"(19|20)\d\d(0\d|1[0-2])[0-3]\d")
SUMMARY = re.compile(lexicon.pattern("summary_word"))
# What each part of a date's format looks like, to Python and to DuckDB alike.
PARTS = {
    "%d": r"\d\d?",
    "%m": r"\d\d?",
    "%y": r"\d\d",
    "%Y": r"\d{4}",
    "%b": r"[^\d\s.,/-]{3,10}\.?",
}
FORMATS = (  # the longer first
    *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%d-%m-%Y", "%d %b %Y", "%d-%b-%Y"),
    *("%b %d, %Y", "%d.%m.%y", "%d/%m/%y", "%d-%m-%y", "%d %b %y", "%d-%b-%y", "%d%b%y"),
    *("%d %b", "%d. %b", "%b %d", "%d-%b", "%d%b", "%d/%m", "%d-%m", "%d.%m.", "%d.%m", "%m月%d日"),
)


class SampledCell(NamedTuple):
    text: str
    value: Decimal | None
    is_date: bool


Row = dict[int, SampledCell]


@dataclass(frozen=True)
class ColumnContents:
    col: int
    name: str
    header: Header  # by which a map finds it
    cells: list[SampledCell | None]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells if cell]

    @property
    def values(self) -> list[Decimal | None]:
        return [cell.value if cell else None for cell in self.cells]

    @property
    def figures(self) -> list[Decimal]:
        return [value for value in self.values if value]

    @property
    def holds_figures(self) -> bool:
        """Tell whether most cells are numbers, which is so of an empty column too."""
        n_numbers = sum(value is not None for value in self.values)
        return n_numbers >= min(TYPED_SHARE * len(self.texts), max(len(self.texts) - 1, 1))

    @property
    def has_fractions(self) -> bool:
        return any(re.search(r"[.,]\d\d?(\D|$)", text) for text in self.texts)

    @property
    def holds_flags(self) -> bool:
        return bool(self.texts) and all(map(side_of, self.texts))

    @property
    def n_letters(self) -> int:
        """Count the letters of its different texts, so that a repeated word counts little."""
        return sum(sum(map(str.isalpha, text)) for text in set(self.texts))


def sample_rows(db: DuckDBPyConnection, tables: Sequence[ListedTable]) -> dict[str, list[Row]]:
    """Fetch the first rows of the tables that hold figures, without balances and totals."""
    keys = {key: [getattr(table, key) for table in tables] for key in ("doc_id", "table_id")}
    db.register("sampled", pa.table(keys))
    db.execute(sql.text("macros/numerals"))
    limits = {"n_rows": SAMPLED_ROWS, "n_characters": MAX_CHARACTERS, "dash": DASH}
    query = sql.text("maps/samples").format(suffixed_figure=suffixed_figure("cells.text"))
    samples = {}
    for table_id, cells in db.execute(query, limits).fetchall():
        by_row = groupby(cells, key=lambda cell: cell[0])
        rows = ({col: SampledCell(*rest) for _, col, *rest in own} for _, own in by_row)
        samples[table_id] = [row for row in rows if not _is_summary(row)]
    return samples


def _is_summary(row: Row) -> bool:
    return any(SUMMARY.match(cell.text.lower()) for cell in row.values())


def columns_of(table: ListedTable, rows: Sequence[Row]) -> list[ColumnContents]:
    def header(col: int, name: str) -> Header:
        return name if table.header_rows and table.header.count(name) == 1 else col + 1

    return [
        ColumnContents(col, name, header(col, name), [row.get(col) for row in rows])
        for col, name in enumerate(table.header)
    ]


def side_of(mark: str) -> str | None:
    mark = mark.lower().rstrip(".")
    return next((side for side, words in SIDE_WORDS.items() if words.fullmatch(mark)), None)


def suffix_side(text: str) -> str | None:
    suffix = re.search(r"[^\W\d]+\.?$", text)
    return side_of(suffix[0]) if suffix else None


def date_source(column: ColumnContents) -> ColumnSource | None:
    """Say how to read the column's dates, which may lack a year or open a longer text."""
    needed = max(1, DATED_SHARE * len(column.texts))
    if sum(map(bool, map(COMPACT_DATE.fullmatch, column.texts))) >= needed:
        return ColumnSource((column.header,), format="%Y%m%d")
    n_known = sum(cell.is_date for cell in column.cells if cell)
    readings = ((form, list(_openings(form, column.texts))) for form in FORMATS)
    form, found = (
        max(readings, key=lambda reading: len(reading[1]))
        if n_known < len(column.texts)
        else ("", [])
    )
    if n_known >= max(needed, len(found)):
        return ColumnSource((column.header,))
    if len(found) < needed:
        return None
    is_whole = all(match.end() == len(match.string) for match in found)
    return ColumnSource(
        (column.header,),
        pattern=None if is_whole else rf"^({date_pattern(form)})(?:\s|$)",
        format=_in_likelier_order(form, [match[0] for match in found]),
        year=None if "%y" in form.lower() else "period",
    )


def date_pattern(form: str) -> str:
    steps = {".": r"\.", " ": r"\s+"} | PARTS
    return re.sub("%.|[. ]", lambda part: steps[part[0]], form)


def _openings(form: str, texts: Sequence[str]) -> Iterator[re.Match[str]]:
    pattern = re.compile(rf"{date_pattern(form)}(?=\s|$)")
    for found in filter(None, map(pattern.match, texts)):
        name = re.sub(r"[\W\d]", "", found[0].lower())
        numbers = [int(digits) for digits in re.findall(r"\d+", found[0]) if len(digits) < 4][:2]
        if name in MONTHS if "%b" in form else 0 < min(numbers) <= 12 and max(numbers) <= 31:
            yield found


def _in_likelier_order(form: str, texts: Sequence[str]) -> str:
    """Put the month first if only that is possible, or if the dates then lie closer together."""
    if not form.startswith(("%d/%m", "%d-%m")):
        return form
    pairs = [tuple(map(int, re.findall(r"\d+", text)[:2])) for text in texts]
    firsts, seconds = zip(*pairs, strict=True)
    is_open = max(firsts) <= 12 and len(set(firsts)) < len(set(seconds))
    return f"%m{form[2]}%d{form[5:]}" if max(seconds) > 12 or is_open else form


def fitted_to_period(source: ColumnSource, column: ColumnContents, period: Period) -> ColumnSource:
    """Settle the order of a date such as 01/03 by the months of the document's period."""
    if source.format not in ("%d/%m", "%m/%d"):
        return source
    days = range((period.end - period.start).days + 1)
    months = {(period.start + timedelta(n)).month for n in days}
    pairs = re.findall(r"(?m)^(\d+)/(\d+)", "\n".join(column.texts))
    n_first, n_second = (sum(int(pair[n]) in months for pair in pairs) for n in (0, 1))
    if n_first == n_second or any(int(number) > 12 for pair in pairs for number in pair):
        return source
    return replace(source, format="%m/%d" if n_first > n_second else "%d/%m")


def exclude_each_other(first: ColumnContents, second: ColumnContents) -> bool:
    """Tell whether the rows have a figure in one of the columns, and hardly ever in both."""
    n_both = sum(bool(a and b) for a, b in zip(first.values, second.values, strict=True))
    n_figures = len(first.figures) + len(second.figures)
    return bool(first.figures and second.figures) and n_both <= (1 - TYPED_SHARE) * n_figures / 2


def explained_share(balance: ColumnContents, changes: Sequence[Decimal]) -> float:
    """Measure how many steps of a balance the changes explain, oldest or newest first."""
    known = [(n, value) for n, value in enumerate(balance.values) if value is not None]
    steps = [(m, n, after - before) for (m, before), (n, after) in pairwise(known)]
    forward = sum(step == sum(changes[m + 1 : n + 1]) != 0 for m, n, step in steps)
    backward = sum(-step == sum(changes[m:n]) != 0 for m, n, step in steps)
    return max(forward, backward) / max(1, len(steps))
