"""Label the tables whose truth has a box for each cell."""

import re
from collections import Counter

import numpy as np

from tablemill.jobs.training.labelling.headers import count_header_rows
from tablemill.jobs.training.labelling.labels import PageLabels, Placement
from tablemill.jobs.training.labelling.letters import Box, Letters, Table, spell

MARKER = re.compile(
    r"[^\w$%]{1,3}|o|(\(?(\d{1,2}|[a-z]{1,2}|[ivx]{1,5})[.)]{1,2},?)+|\d{1,2}(\.\d{1,2})*|\[\d+\]"
)
MIN_PLACED = 0.9  # of a table's cells
MIN_AGREEMENT = 0.9  # of the letters of a cell and of its box
SIGN_REACH = 10  # glyphs, in drawing order, from a figure to a sign that is outside its box


def has_boxes(table: Table) -> bool:
    return bool(table["cells"]) and all("bbox" in cell for cell in table["cells"])


def is_layout(table: Table) -> bool:
    """Tell whether a table only lays out a list item, a footnote, a heading or a footer."""
    cells = [cell for cell in table["cells"] if cell["text"].strip()]
    rows = Counter(cell["row"] for cell in cells)
    if len(rows) <= 1:
        return True
    last = {cell["row"]: cell for cell in sorted(cells, key=lambda cell: cell["col"])}
    firsts = [spell(cell["text"]) for cell in cells if cell is not last[cell["row"]]]
    is_list = bool(firsts) and all(MARKER.fullmatch(text) for text in firsts)
    return is_list and max(rows.values()) == 2


def label_by_boxes(labels: PageLabels, table: Table) -> None:
    number = labels.page.number
    cells = {i: c for i, c in enumerate(table["cells"]) if c.get("page", number) == number}
    if not cells or (table.get("ignore") and is_layout(table)):
        return
    boxes = np.array([cell["bbox"] for cell in cells.values()])
    area: Box = (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))
    if not table.get("ignore"):
        texts = {i: text for i, cell in cells.items() if (text := spell(cell["text"]))}
        placement = place_cells(labels, table, texts)
        if placement and len(placement) >= MIN_PLACED * len(texts):
            labels.add_table(table, placement, count_header_rows(table))
    # Signs that hang outside the last column are part of the table too.
    labels.doubt((0, area[1], labels.page.width, area[3]))


def place_cells(labels: PageLabels, table: Table, texts: dict[int, str]) -> Placement:
    letters, free = labels.letters, labels.free()
    placement: Placement = {}
    missing: dict[int, Counter[str]] = {}
    strays: Placement = {}
    for i, text in texts.items():
        placement[i], missing[i], strays[i] = [], Counter(text), []
        for glyph in np.flatnonzero(free & letters.within(table["cells"][i]["bbox"])).tolist():
            is_wanted = take(missing[i], letters.spelling[glyph])
            (placement if is_wanted else strays)[i].append(glyph)
            free[glyph] = not is_wanted
    for i, glyphs in placement.items():
        if glyphs and missing[i].total():
            for glyph in neighbours(letters, glyphs, table["cells"][i]["bbox"]):
                if free[glyph] and take(missing[i], letters.spelling[glyph]):
                    glyphs.append(glyph)
                    free[glyph] = False
    return {
        i: glyphs
        for i, glyphs in placement.items()
        if missing[i].total() + free[strays[i]].sum() <= (1 - MIN_AGREEMENT) * len(texts[i])
    }


def take(missing: Counter[str], spelling: str) -> bool:
    is_wanted = all(missing[letter] > 0 for letter in spelling)
    if is_wanted:
        missing.subtract(spelling)
    return is_wanted


def neighbours(letters: Letters, glyphs: list[int], box: Box) -> list[int]:
    """List the glyphs drawn just before and after a cell's, on its level, nearest first."""
    text = np.flatnonzero(letters.is_text & (letters.y >= box[1] - 2) & (letters.y <= box[3] + 2))
    before = text[text < glyphs[0]][::-1][:SIGN_REACH].tolist()
    after = text[text > glyphs[-1]][:SIGN_REACH].tolist()
    leading = [glyph for glyph in before if letters.spelling[glyph] not in "%)"]
    trailing = [glyph for glyph in after if letters.spelling[glyph] != "$"]
    return sorted(leading + trailing, key=lambda g: max(glyphs[0] - g, g - glyphs[-1]))
