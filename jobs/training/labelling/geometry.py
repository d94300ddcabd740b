"""Check anchored cells against each other, and place the rest by their rows and columns."""

import re
from collections import Counter

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.jobs.training.labelling.anchors import Words
from tablemill.jobs.training.labelling.labels import Placement, extent
from tablemill.jobs.training.labelling.letters import Table

# Distances are in ems, between the centres of glyphs.
MIN_ROW_STEP = 0.2
LINE_STEP = 2.2  # the most from one line of a cell to the next
PHRASE_GAP = 1.3  # the most from one word of a cell to the next
MAX_DRIFT = 4.0  # of a cell from the others of its row or column
MAX_SIZE = 1.8  # larger text over a table is a watermark
MAX_EXTRA = 6  # letters that a cell may have beyond its true text, such as a list label
WORD = re.compile(r"[^\W\d]{3,}")


class CellWords:
    """The words that each cell of one table has on one page."""

    def __init__(self, table: Table, words: Words, texts: dict[int, str], anchors: Placement):
        self.words, self.texts = words, texts
        extents = [(extent(cell, "col"), extent(cell, "row")) for cell in table["cells"]]
        self.starts, self.ends = np.array(extents).transpose(2, 0, 1)  # a column and a row each
        self.boxes = np.full((len(extents), 4), np.nan)
        self.is_free = np.ones(len(words.text), bool)
        self.placed: Placement = {}
        for cell, members in anchors.items():
            self.put(cell, members)
        self.em = float(np.median(words.size[~self.is_free])) if anchors else 1.0

    def put(self, cell: int, members: list[int]) -> None:
        self.is_free[self.placed.pop(cell, [])] = True
        self.boxes[cell] = self.words.box(members) if members else np.nan
        if members:
            self.placed[cell] = sorted(members)
            self.is_free[members] = False

    def spelling(self, cell: int) -> str:
        return self.words.spell(self.placed.get(cell, []))

    def n_agreeing(self, cell: int) -> int:
        return (Counter(self.texts[cell]) & Counter(self.spelling(cell))).total()

    def rows(self) -> range:
        starts = self.starts[list(self.placed), 1]
        return range(starts.min(), starts.max() + 1)

    def area(self) -> Array:
        return np.concatenate([np.nanmin(self.boxes[:, :2], 0), np.nanmax(self.boxes[:, 2:], 0)])

    def room(self, cell: int) -> Array:
        """The box between the placed cells of earlier and of later rows and columns."""
        is_placed = ~np.isnan(self.boxes[:, :1])
        before = np.where(is_placed & (self.ends <= self.starts[cell]), self.boxes[:, 2:], -np.inf)
        after = np.where(is_placed & (self.starts >= self.ends[cell]), self.boxes[:, :2], np.inf)
        step = np.array([0, MIN_ROW_STEP * self.em])
        return np.concatenate([before.max(0) + step, after.min(0) - step])

    def band(self, cell: int) -> Array:
        """The box of the cell's columns and rows, as far as their text shows; NaN without any."""
        shares = (self.starts >= self.starts[cell]) & (self.ends <= self.ends[cell])
        low = np.fmin.reduce(np.where(shares, self.boxes[:, :2], np.nan))
        high = np.fmax.reduce(np.where(shares, self.boxes[:, 2:], np.nan))
        return np.concatenate([low, high])


def is_inside(inner: Array, outer: Array) -> Array:
    inside = (inner[..., :2] > outer[..., :2]) & (inner[..., 2:] < outer[..., 2:])
    return np.asarray(inside.all(-1))


def gaps(a: Array, b: Array) -> Array:
    """The distance between boxes, across and down."""
    apart: Array = np.maximum(np.maximum(a[..., :2] - b[..., 2:], b[..., :2] - a[..., 2:]), 0)
    return apart


def drop_conflicts(layout: CellWords) -> None:
    """Drop cells until each column is left of the next, and each row above the next."""
    cells = list(layout.placed)
    boxes, step = layout.boxes[cells], np.array([0, MIN_ROW_STEP * layout.em])
    precedes = layout.ends[cells][:, None] <= layout.starts[cells][None]
    overlaps = precedes & (boxes[:, None, 2:] + step >= boxes[None, :, :2])
    conflicts = overlaps[..., 0] | overlaps[..., 1]
    conflicts |= conflicts.T
    counts = conflicts.sum(1)
    while counts.any():
        worst = int(counts.argmax())
        layout.put(cells[worst], [])
        counts -= conflicts[worst]
        counts[worst], conflicts[:, worst] = 0, False


def drop_strays(layout: CellWords) -> None:
    """Drop a lone cell far above or below the rest: a page number can equal a row's number."""
    for end in (0, -1):
        if len(layout.placed) > 2:
            row = layout.rows()[end]
            cells = [i for i in layout.placed if layout.starts[i, 1] == row]
            others = layout.boxes[[i for i in layout.placed if i not in cells]]
            n_true = sum(bool(t) and layout.starts[i, 1] == row for i, t in layout.texts.items())
            is_far = (gaps(others, layout.boxes[cells[0]])[:, 1] > MAX_DRIFT * layout.em).all()
            if len(cells) == 1 and n_true > 1 and is_far:
                layout.put(cells[0], [])


def place_by_text(layout: CellWords, cells: list[int]) -> None:
    """Look for each cell's exact text in the room that the placed cells leave for it."""
    words = layout.words
    for cell in cells:
        text, own = layout.texts[cell], layout.placed.get(cell, [])
        if layout.n_agreeing(cell) == len(text):
            continue
        is_open = layout.is_free & is_inside(words.boxes, layout.room(cell))
        is_open[own] = True
        nearby, band, area = np.flatnonzero(is_open).tolist(), layout.band(cell), layout.area()
        options = []
        for k, word in enumerate(nearby):
            if text[0] == words.text[word][0] and (found := spell_out(words, nearby[k:], text)):
                box = words.box(found)
                across, down = gaps(box, band) / layout.em
                beyond = gaps(box, area)[1] / layout.em
                if not (across > 2 * MAX_DRIFT or down > MAX_DRIFT or beyond > MAX_DRIFT):
                    options.append((round(np.nansum([across, down]) + beyond), found))
        if options:
            layout.put(cell, min(options)[1])


def spell_out(words: Words, nearby: list[int], text: str) -> list[int]:
    """Pick words that spell the whole text, from the first on, each close to the one before."""
    found: list[int] = []
    for word in nearby:
        piece = words.text[word]
        if not text.startswith(piece):
            piece = piece.removesuffix("-")
        if piece and text.startswith(piece) and (not found or follows(words, found, word)):
            found.append(word)
            if not (text := text[len(piece) :]):
                return found
        elif not found:
            break
    return []


def follows(words: Words, found: list[int], word: int) -> bool:
    across, down = gaps(words.box(found), words.boxes[word]) / words.size[word]
    is_sign = words.spell(found) in ("$", "€", "£") and down < 0.5
    return bool(is_sign or (across < MAX_DRIFT and down < LINE_STEP))


def place_by_position(layout: CellWords, cells: list[int]) -> None:
    """Give each leftover phrase to the only cell that it can belong to.

    This places list labels, maths and the lines of cells that were drawn out of order.
    """
    words, em, area = layout.words, layout.em, layout.area()
    apart = gaps(words.boxes, area) / em
    is_left = layout.is_free & (apart[:, 0] < MAX_DRIFT) & (apart[:, 1] < LINE_STEP)
    is_left &= (words.size < MAX_SIZE * em) & (words.angle % 90 == 0)
    if not is_left.any():
        return
    taken = np.flatnonzero(~layout.is_free)
    rooms = np.array([layout.room(cell) for cell in cells])
    bands = np.array([layout.band(cell) for cell in cells])
    for phrase in phrases(words, np.flatnonzero(is_left).tolist()):
        box, text = words.box(phrase), words.spell(phrase)
        across, down = (gaps(box, bands) / em).T
        is_drawn_with_table = taken[0] - 2 <= phrase[-1] and phrase[0] <= taken[-1] + 2
        wanting, covering = [], []
        for k in np.flatnonzero(is_inside(box, rooms) & ~(across > MAX_DRIFT)).tolist():
            cell = cells[k]
            lacking = Counter(layout.texts[cell]) - Counter(layout.spelling(cell))
            is_lacking = not Counter(text.removesuffix("-") or text) - lacking
            is_level = down[k] < 0.6
            is_near = down[k] < LINE_STEP and text.removesuffix("-") in layout.texts[cell]
            is_close = across[k] < 0.6 or (is_drawn_with_table and not across[k] > LINE_STEP)
            if is_lacking and (is_level or is_near) and is_close:
                wanting.append(cell)
            elif is_level and is_drawn_with_table:
                fits = across[k] < 0.6 and may_differ(layout, cell, box, text)
                if fits or is_label(layout, cell, box, text):
                    covering.append(cell)
        if len(chosen := wanting or covering) == 1:
            layout.put(chosen[0], layout.placed.get(chosen[0], []) + phrase)


def may_differ(layout: CellWords, cell: int, box: Array, text: str) -> bool:
    """Tell whether a cell may hold a phrase that its truth lacks: a symbol, but no other word."""
    truth = layout.texts[cell]
    is_other_line = gaps(box, layout.boxes[cell])[1] > 0.6 * layout.em
    if is_other_line and layout.n_agreeing(cell) == len(truth):
        return False
    is_short = len(layout.spelling(cell) + text) <= 1.2 * len(truth) + MAX_EXTRA
    return is_short and all(word in truth for word in WORD.findall(text))


def is_label(layout: CellWords, cell: int, box: Array, text: str) -> bool:
    """Tell whether a phrase is a bullet or a number that hangs before one of the cell's lines."""
    across, down = gaps(box, layout.boxes[cell]) / layout.em
    is_marker = len(text) <= 5 and not text[-1].isalnum()
    return bool(is_marker and box[2] < layout.boxes[cell, 0] and across < 3 and down < 0.6)


def phrases(words: Words, chosen: list[int]) -> list[list[int]]:
    result: list[list[int]] = []
    for word in chosen:
        across, down = gaps(words.boxes[word - 1], words.boxes[word]) / words.size[word]
        if result and result[-1][-1] == word - 1 and across < PHRASE_GAP and down < 0.6:
            result[-1].append(word)
        else:
            result.append([word])
    return result
