"""Compare two versions of a document's tables, by their cells' text and stored numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple

from tablemill.jobs.changes.alignment import align

Texts = tuple[str, ...]

SEPARATOR = " | "
LETTER = re.compile(r"[^\W\d_]")
SERIAL = re.compile(r"([0-9]{1,9})[.)]?")


class TableText(NamedTuple):
    number: int
    sheet: str | None
    caption: str | None
    unit: str | None
    header: Texts
    columns: tuple[Texts, ...]  # a merged cell's text stands in its first slot
    stored: Mapping[tuple[int, int], str] = {}  # by row and column, what a number format hides

    @property
    def title(self) -> str:
        return self.caption or SEPARATOR.join(self.header)


class Difference(NamedTuple):
    """Its places are those in the new version, except of what was removed."""

    kind: str
    table_number: int
    row: int | None = None
    col: int | None = None
    row_label: str | None = None
    column_name: str | None = None
    old_text: str | None = None
    new_text: str | None = None


def compare_tables(old: Sequence[TableText], new: Sequence[TableText]) -> Iterator[Difference]:
    keys = [("columns",), ("sheet", "caption", "header"), ("header",)]
    tables = align(old, new, [attrgetter(*names) for names in keys], _share_texts)
    for i in tables.removed:
        yield Difference("table_removed", old[i].number, old_text=old[i].title)
    for j in tables.added:
        yield Difference("table_added", new[j].number, new_text=new[j].title)
    for i, j in tables.paired + tables.moved:
        for name in ("sheet", "caption", "unit"):
            if (was := getattr(old[i], name)) != (now := getattr(new[j], name)):
                yield Difference(f"{name}_changed", new[j].number, old_text=was, new_text=now)
        if old[i].columns != new[j].columns or old[i].stored != new[j].stored:
            yield from _compare_cells(old[i], new[j])


def _compare_cells(old: TableText, new: TableText) -> Iterator[Difference]:
    old_columns, new_columns = (list(zip(t.header, t.columns, strict=True)) for t in (old, new))
    columns = align(old_columns, new_columns, [_column_key, itemgetter(1)], _mostly_the_same)
    for i in columns.removed:
        name = old.header[i]
        yield Difference("column_removed", new.number, col=i, column_name=name, old_text=name)
    for j in columns.added:
        name = new.header[j]
        yield Difference("column_added", new.number, col=j, column_name=name, new_text=name)

    shared = sorted(columns.paired + columns.moved)
    sides = [_without_renumbering(old.columns[i], new.columns[j], j) for i, j in shared]
    old_rows, new_rows = (list(zip(*map(itemgetter(n), sides), strict=True)) for n in (0, 1))
    keys = [tuple, _up_to_label, _label]
    rows = align(old_rows, new_rows, keys, _half_equal)  # type: ignore[arg-type]
    for i in rows.removed:
        label, text = _label(old_rows[i]), _row_text(old, i)
        yield Difference("row_removed", new.number, i, row_label=label, old_text=text)
    for kind, places in (("row_added", rows.added), ("row_moved", [j for _, j in rows.moved])):
        for j in places:
            label, text = _label(new_rows[j]), _row_text(new, j)
            yield Difference(kind, new.number, j, row_label=label, new_text=text)
    for i, j in rows.paired:
        if old.stored or new.stored or old_rows[i] != new_rows[j]:
            for (old_col, col), was, now in zip(shared, old_rows[i], new_rows[j], strict=True):
                if texts := _change(
                    was, now, old.stored.get((i, old_col)), new.stored.get((j, col))
                ):
                    label, name = _label(new_rows[j]), new.header[col]
                    yield Difference("cell_changed", new.number, j, col, label, name, *texts)


def _change(
    was: str, now: str, stored_was: str | None, stored_now: str | None
) -> tuple[str, str] | None:
    """Return a changed cell's two texts, or its stored numbers if their format hides the change."""
    if was == now:
        was, now = stored_was or was, stored_now or now
    elif was == stored_now and stored_was is None:
        return None  # a plain number that has only been given a format
    return None if was == now else (was, now)


def _column_key(column: tuple[str, Texts]) -> object:
    """Know a column by its name, unless that was made from its place."""
    name, texts = column
    return texts if re.fullmatch(r"column_\d+", name) else name


def _without_renumbering(old: Texts, new: Texts, col: int) -> tuple[Texts, Texts]:
    """Blank a first column's 1, 2, 3, since an inserted row changes every number below it."""
    if col or old == new or not (_counts_rows(old) and _counts_rows(new)):
        return old, new
    was, now = (tuple("" if SERIAL.fullmatch(text) else text for text in c) for c in (old, new))
    return was, now


def _counts_rows(column: Texts) -> bool:
    numbers = [int(match[1]) for match in map(SERIAL.fullmatch, column) if match]
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))


def _label(row: Texts) -> str:
    """Return a row's first cell with a letter, or else its first that is not blank."""
    return next(chain(filter(LETTER.search, row), filter(None, row)), "")


def _up_to_label(row: Texts) -> Texts:
    """Return the label with the dates and numbers before it, which tell equal labels apart."""
    return row[: row.index(_label(row)) + 1]


def _row_text(table: TableText, row: int) -> str:
    return SEPARATOR.join(column[row] for column in table.columns)


def _half_equal(old: Texts, new: Texts) -> bool:
    are_equal = [was == now for was, now in zip(old, new, strict=True) if was or now]
    return 2 * sum(are_equal) >= len(are_equal)


def _mostly_the_same(old: tuple[str, Texts], new: tuple[str, Texts]) -> bool:
    return old[0] == new[0] or _overlap(set(old[1]), set(new[1]))


def _share_texts(old: TableText, new: TableText) -> bool:
    return _overlap(set(chain(*old.columns)), set(chain(*new.columns)))


def _overlap(old: set[str], new: set[str]) -> bool:
    """Whether a third of the smaller one's texts are in both."""
    return 3 * len((old & new) - {""}) >= min(len(old), len(new))
