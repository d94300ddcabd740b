"""Find the lines of a key's value: after the key, beside it or below it, and down to its end."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice, takewhile

from tablemill.jobs.records.keys import Fit, KeyMatch, opens_with_label
from tablemill.jobs.records.lines import (
    KEY_GAP,
    MAX_PITCH,
    TextLine,
    row_end,
    starts_new_document,
)

DIGIT = re.compile(r"\d")
# In ems.
MAX_INDENT = 4.0
MAX_DROP = 4.0  # from a key to the value below it
FAR = 12.0  # text this far to a key's right may be another column's
MAX_PARAGRAPH_LINES = 40  # spares the line break model the rest of a long document
MAX_LABEL_WIDTH = 0.4  # of the text area, for a column of labels
MAX_ROW_PITCH = 1.5  # times the distance from a table's headings to its first row
TABLE_WIDTH = 3  # this many texts in a row are a table's

Row = list[TextLine]


class Extents:
    """Reads values off a document's lines. `matches` has the lines that open with a key."""

    def __init__(self, lines: Sequence[TextLine], matches: Mapping[TextLine, KeyMatch]) -> None:
        self._lines, self._matches = lines, matches

    def terminal(self, at: int, stop: int) -> Row:
        """Take all that follows a key, up to `stop` or a new document's title."""
        taken = [self._lines[at]]
        for line in self._lines[at + 1 : stop]:
            if line.is_furniture:
                continue
            is_title = line.is_larger_than(taken[0]) and line.is_larger_than(taken[-1])
            if (is_title and line.band != taken[-1].band) or starts_new_document(taken[-1], line):
                break
            taken.append(line)
        return taken[1:]

    def value(self, at: int, match: KeyMatch) -> tuple[Row, Fit]:
        """List the value's lines after the key's own, and say how well the key fits with them."""
        key, after = self._lines[at], row_end(self._lines, at)
        level = self._lines[at + 1 : after]
        has_value = bool(key.text[match.length :])
        if key.frame:
            own = [line for line in level if line.frame == key.frame]
            inside = list(takewhile(lambda line: not self._is_label(line), own))
            if has_value or (inside and match.fit in (Fit.EXACT, Fit.LONGER)):
                return inside, match.fit
            if inside and (inside[0].style != key.style or DIGIT.match(inside[0].text)):
                return (inside if match.fit is Fit.BESIDE else []), match.fit
            level = [] if own else level
        neighbour = self._matches.get(level[0]) if level else None
        if not has_value and not (neighbour and neighbour.field is match.field):
            below = self._first_below(at, match)
            if below and not self._is_beside(key, level, below[0], match):
                fit = Fit.ABOVE if match.fit is Fit.BESIDE else match.fit
                return self._run_on(key, below, level, match), fit
        beside = self._beside(key, level, match)
        if not (has_value or beside):
            return [], match.fit
        return self._run_on(key, beside, level[len(beside) :], match), match.fit

    def _is_label(self, line: TextLine) -> bool:
        match = self._matches.get(line)
        return bool(match and match.fit is not Fit.LONGER_BESIDE) or opens_with_label(line.text)

    def _beside(self, key: TextLine, level: Sequence[TextLine], match: KeyMatch) -> Row:
        """Take the next cell, or the next parts of the line as far as they hang together."""
        taken, text = [key], key.text[match.length :]
        for line in takewhile(lambda line: not self._is_label(line), level):
            if line.frame:
                is_part = line.frame == taken[-1].frame
            else:
                is_part = line.box_left - taken[-1].box_right <= KEY_GAP * key.em
            awaits_figure = match.field.type == "number" and len(text) <= len("USD")
            if text and not is_part and not (awaits_figure and not DIGIT.search(text)):
                break
            taken.append(line)
            text += line.text
        return taken[1:]

    def _is_beside(
        self, key: TextLine, level: Sequence[TextLine], below: TextLine, match: KeyMatch
    ) -> bool:
        """Choose between the text to a key's right and the text below it."""
        if not level or self._is_label(beside := level[0]):
            return False
        if match.field.type != "text":
            return bool(DIGIT.search(beside.text)) or not DIGIT.search(below.text)
        if (beside.style == key.style) != (below.style == key.style):
            return below.style == key.style
        further = [line for line in level if line.box_left > beside.box_left]
        is_row_of_labels = further and not self._is_label(further[0])
        has_figure = any(DIGIT.search(line.text) for line in level)
        if is_row_of_labels and match.fit is Fit.BESIDE and not has_figure:
            return False
        if key.frame or beside.box_left - key.box_right < FAR * key.em or DIGIT.search(beside.text):
            return True
        # A list of labels without colons has values that are far off too, but it is set left.
        return beside.box_left - key.box_left < MAX_LABEL_WIDTH * key.frame_width

    def _first_below(self, at: int, match: KeyMatch) -> Row:
        """Find the line or cell under a key, unless it is a label or the key heads a table."""
        key = self._lines[at]
        if match.fit is Fit.LONGER_BESIDE:
            return []
        reach = 0 if key.frame else KEY_GAP * key.em
        rows = list(islice(self._rows_after(key), TABLE_WIDTH + 1))
        for n, row in enumerate(rows):
            under = [
                line for line in row if _overlap(line, key.box_left, key.box_right + reach) > 0
            ]
            if not under:
                continue
            first = max(under, key=lambda line: _overlap(line, key.box_left, key.box_right))
            is_near = first.page != key.page or first.top - key.top <= MAX_DROP * key.em
            if self._is_label(first) or first.table != key.table or not (is_near or key.frame):
                return []
            if match.fit is Fit.BESIDE and (
                first.page != key.page or self._is_table(rows[n : n + 2], key)
            ):
                return []
            return [line for line in under if line is first or line.frame == first.frame != 0]
        return []

    def _is_table(self, rows: Sequence[Row], key: TextLine) -> bool:
        """Tell whether two rows under a key are alike, as a table's are."""
        if len(rows) < 2 or any(map(self._is_label, rows[1])):
            return False
        upper, lower = map(_figures_by_box, rows)
        if key.frame:
            return len(lower) > 1 and all(upper.get(box) == lower[box] for box in lower)
        is_near = rows[1][0].top - rows[0][0].top <= MAX_ROW_PITCH * (rows[0][0].top - key.top)
        has_figures = all(DIGIT.search(row[-1].text) for row in rows)
        return len(upper) == len(lower) >= TABLE_WIDTH and is_near and has_figures

    def _run_on(
        self, key: TextLine, first: Row, others: Sequence[TextLine], match: KeyMatch
    ) -> Row:
        """Add the lines that go on with a value. `others` stand to the key's right."""
        taken, field = [key, *first], match.field
        if taken[-1].frame:
            return first
        bound = others[0].box_left - key.em if others else float("inf")
        left = min(line.box_left for line in taken) - MAX_INDENT * key.em
        right = max(line.box_right for line in taken) + KEY_GAP * key.em
        for row in self._rows_after(taken[-1]):
            last = taken[-1]
            own = [line for line in row if _overlap(line, left, min(right, bound)) > 0]
            if field.type != "text" and not field.pattern and not _wraps(last):
                break
            if field.until == "paragraph" and len(taken) > MAX_PARAGRAPH_LINES:
                break
            if not own and row[0].page == last.page and not _is_parted(last, row[0]):
                continue
            is_table = len(row) >= TABLE_WIDTH and not others and key.x0 < MAX_INDENT * key.em
            if len(own) != 1 or is_table or self._ends_value(last, own[0]):
                break
            taken += own
            right = max(right, own[0].box_right)
        return taken[1:]

    def _ends_value(self, last: TextLine, line: TextLine) -> bool:
        if line.frame or self._is_label(line) or line.stands_out_from(last):
            return True
        if line.page != last.page:
            return starts_new_document(last, line)
        return (
            _is_parted(last, line)
            and not last.is_full
            and (line.is_like_title or not last.ends_sentence)
        )

    def _rows_after(self, line: TextLine) -> Iterator[Row]:
        later = (self._lines[n] for n in range(line.place, len(self._lines)))
        for band, row in groupby(later, lambda each: each.band):
            if band != line.band and (kept := [each for each in row if self._is_read(each)]):
                yield kept

    def _is_read(self, line: TextLine) -> bool:
        return not line.is_furniture or line in self._matches


def _overlap(line: TextLine, left: float, right: float) -> float:
    return min(line.box_right, right) - max(line.box_left, left)


def _figures_by_box(row: Row) -> dict[tuple[float, float], bool]:
    """Tell for each cell of a row whether it starts with a figure."""
    return {(line.box_left, line.box_right): line.text[0].isdigit() for line in reversed(row)}


def _is_parted(last: TextLine, line: TextLine) -> bool:
    return line.top - last.top > MAX_PITCH * last.em


def _wraps(line: TextLine) -> bool:
    """Tell a line of running text from a figure that is set against the right margin."""
    return line.is_full and line.x0 < line.frame_width / 2
