"""Find the figures that stand apart from any sentence, and those that line up as a table's do."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.tables.characters import DIGIT, IDEOGRAPH, LOWER, class_of
from tablemill.engine.pdf.tables.finder import column_gap
from tablemill.engine.pdf.text.spelling import MAX_MARK_SIZE

FIGURE = record_type(
    [
        ("digits", "f8"),  # read as one integer, whatever stands between them
        ("line", "i4"),
        ("column", "i4"),  # the index of the topmost figure that it lines up under
        ("left", "f4"),
        ("right", "f4"),
        ("is_amount", "?"),  # it has a separator or a sign, which a page's number has not
        ("in_row", "?"),  # its line has a label before it, or several more figures
    ],
    align=True,
)
AMOUNT_MARKS = np.array([ord(mark) for mark in ",.%$€£¥₽￥-−"])
CODE_MARKS = np.array([ord(mark) for mark in "-–/:"])  # between digits: a date, a time or a range
MIN_LEADER = 4  # dots
MAX_PAGE_DIGITS = 3
MAX_UNLIKE_PAGES = 0.15  # share of the entries in a table of contents
MIN_UNLABELLED = 3  # figures in a row; two may be a chart's left and right axes
MAX_LOOK_BACK = 60  # figures
MAX_ROW_STEP = 6.0  # ems


@kernel
def find_figures(glyphs: Array, pieces: Array, lines: Array, order: Array) -> Array:
    """List the figures that gaps or leaders set apart. Those before a label only number it."""
    figures, n = np.empty(len(order), FIGURE), 0
    for index, line in enumerate(lines):
        first, start, has_label, gap = n, line.start, False, column_gap(pieces, order, line)
        for stop in range(line.start + 1, line.stop + 1):
            if stop < line.stop and not is_parted(
                glyphs, pieces[order[stop - 1]], pieces[order[stop]], gap
            ):
                continue
            members, start = order[start:stop], stop
            if has_letters(glyphs, pieces, members):
                if not has_label and n - first < MIN_UNLABELLED:
                    n = first
                has_label = True
            elif read_figure(glyphs, pieces, members, line, figures[n]):
                figures[n].line, figures[n].column, figures[n].in_row = index, n, has_label
                n += 1
        for figure in figures[first:n]:
            figure.in_row |= n - first >= MIN_UNLABELLED
    return figures[:n]


@kernel
def is_parted(glyphs: Array, before: Record, after: Record, gap: float) -> bool:
    if after.left - before.right >= gap:
        return True
    for k in range(before.stop - 1, max(before.stop - 1 - MIN_LEADER, -1), -1):
        if glyphs[k].code != ord(".") and glyphs[k].code != ord("…"):
            return False
    return True


@kernel
def has_letters(glyphs: Array, pieces: Array, members: Array) -> bool:
    for i in members:
        for k in range(pieces[i].start, pieces[i].stop):
            if LOWER <= class_of(glyphs[k].code) <= IDEOGRAPH:
                return True
    return False


@kernel
def read_figure(glyphs: Array, pieces: Array, members: Array, line: Record, out: Record) -> bool:
    """Describe the pieces in `out`, and tell whether they are a figure.

    A year, a date, a range, a note's mark and the end of a sentence are not.
    """
    n_digits, has_mark, follows_code_mark, code, out.digits = 0, False, False, 0, 0.0
    for i in members:
        piece = pieces[i]
        if piece.size <= MAX_MARK_SIZE * line.size and piece.baseline < line.baseline:
            continue
        for k in range(piece.start, piece.stop):
            code = glyphs[k].code
            if class_of(code) != DIGIT:
                has_mark |= code in AMOUNT_MARKS and (n_digits > 0 or code != ord("."))
                follows_code_mark = n_digits > 0 and code in CODE_MARKS
            elif follows_code_mark:
                return False
            else:
                n_digits, out.digits = n_digits + 1, 10 * out.digits + code % 16
    out.left, out.right = pieces[members[0]].left, pieces[members[-1]].right
    out.is_amount = has_mark or n_digits > MAX_PAGE_DIGITS
    is_year = not has_mark and 1900 <= out.digits < 2100
    return n_digits > 0 and not is_year and code != ord(".")


@kernel
def find_figure_rows(figures: Array, lines: Array) -> Array:
    """Tell for each line whether it looks like a row of a table."""
    line_up(figures, lines)
    is_row = np.zeros(len(lines), np.bool_)
    for i, figure in enumerate(figures):
        if figure.column == i and is_table_column(figures, i):
            for member in figures[i:]:
                is_row[member.line] |= member.column == i
        if i and figures[i - 1].line == figure.line and figures[i - 1].in_row:
            is_row[figure.line] |= is_lone_row(figures, i)
    return is_row


@kernel
def line_up(figures: Array, lines: Array) -> None:
    """Put each figure in the column of the nearest one above it."""
    for i, figure in enumerate(figures):
        line = lines[figure.line]
        for k in range(i - 1, max(i - MAX_LOOK_BACK, -1), -1):
            above = figures[k]
            step = line.baseline - lines[above.line].baseline
            overlaps = above.left < figure.right and figure.left < above.right
            if overlaps and 0 < step < MAX_ROW_STEP * line.size:
                figure.column = above.column
                break


@kernel
def is_table_column(figures: Array, top: int) -> bool:
    """An axis goes in equal steps. The numbers of pages and of equations seldom fall."""
    n = n_in_rows = n_equal_steps = n_unlike_pages = 0
    last, last_step = 0.0, np.nan
    for figure in figures[top:]:
        if figure.column == top:
            step = figure.digits - last if n else np.nan
            n_unlike_pages += figure.is_amount or step < 0
            n_equal_steps += step == last_step and step != 0
            n, n_in_rows, last, last_step = n + 1, n_in_rows + figure.in_row, figure.digits, step
    is_axis = n > 2 and 2 * n_equal_steps > n - 2
    return n_in_rows >= max(2, n / 2) and n_unlike_pages > MAX_UNLIKE_PAGES * n and not is_axis


@kernel
def is_lone_row(figures: Array, i: int) -> bool:
    """Two amounts after a label make a row even with no other row near."""
    is_labelled = i < 2 or figures[i - 2].line != figures[i].line
    if not (is_labelled and figures[i - 1].is_amount and figures[i].is_amount):
        return False
    if i + 1 == len(figures) or figures[i + 1].line != figures[i].line:
        return True
    return bool(figures[i - 1].digits + figures[i + 1].digits != 2 * figures[i].digits)  # an axis
