"""Label the tables whose truth has only text, page by page."""

from collections import Counter
from difflib import SequenceMatcher

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.jobs.training.labelling import geometry
from tablemill.jobs.training.labelling.anchors import Words, find_anchors, free_words
from tablemill.jobs.training.labelling.geometry import CellWords
from tablemill.jobs.training.labelling.headers import count_header_rows
from tablemill.jobs.training.labelling.labels import PageLabels, extent
from tablemill.jobs.training.labelling.letters import Table, spell

MIN_PLACED = 0.8  # of the cells on a page, and of the letters in the table's area
MIN_CONFIRMED = 0.6  # of the cells on a page, by their text and not by position alone
MIN_FOUND = 0.8  # of a table's letters, for its area to be known
MIN_ON_PAGE = 0.15  # of a table's shingles, for a page to hold a part of it
SHINGLE = 6  # letters
MARGIN = 3.0  # ems around a table in which a cell that was not found may lie


def label_by_text(page_labels: list[PageLabels], table: Table) -> None:
    texts = {i: spell(cell["text"]) for i, cell in enumerate(table["cells"])}
    order = sorted(texts, key=lambda i: (table["cells"][i]["row"], table["cells"][i]["col"]))
    texts = {i: texts[i] for i in order}
    pages = [page_labels[n - 1] for n in table["pages"]] or find_pages(
        page_labels, "".join(texts.values())
    )
    if table.get("ignore") or not any(texts.values()):
        for labels in pages:
            doubt_table(labels, texts)
        return
    n_header = count_header_rows(table)
    header = {i: text for i, text in texts.items() if table["cells"][i]["row"] < n_header}
    parts: list[tuple[PageLabels, CellWords]] = []
    rest = texts
    for labels in pages:
        layout = read_part(table, free_words(labels), rest, header if parts else {})
        if not is_trusted(layout, is_whole=len(pages) == 1):
            doubt_table(labels, texts)
            continue
        placement = {i: layout.words.glyphs_of(words) for i, words in layout.placed.items()}
        labels.add_table(table, placement, n_header)
        doubt_box(labels, layout.area(), 0.7 * layout.em)
        parts.append((labels, layout))
        rest = remainder(layout, rest)
    for k, (labels, layout) in enumerate(parts):
        first = body_rows(parts[k - 1][1], n_header)[-1] if k else 0
        last = body_rows(parts[k + 1][1], n_header)[0] if k + 1 < len(parts) else np.inf
        for i, text in texts.items():
            if first <= layout.starts[i, 1] <= last:
                n_found = sum(len(part.spelling(i)) for _, part in parts)
                if n_found < MIN_FOUND * len(text):
                    doubt_cell(labels, layout, i, len(text) - n_found)


def find_pages(page_labels: list[PageLabels], text: str) -> list[PageLabels]:
    """Find the page with most of the text, and the neighbours that add to it."""
    wanted = shingles(text)
    found = [wanted & shingles("".join(labels.letters.spelling)) for labels in page_labels]
    best = max(range(len(page_labels)), key=lambda k: len(found[k]))
    pages, seen = [], set[str]()
    for k in sorted(range(len(page_labels)), key=lambda k: abs(k - best)):
        is_next = k == best or k - 1 in pages or k + 1 in pages
        if is_next and len(found[k] - seen) >= MIN_ON_PAGE * len(wanted):
            pages.append(k)
            seen |= found[k]
    return [page_labels[k] for k in sorted(pages)]


def shingles(text: str) -> set[str]:
    return {text[k : k + SHINGLE] for k in range(len(text) - SHINGLE + 1)}


def read_part(
    table: Table, words: Words, rest: dict[int, str], header: dict[int, str]
) -> CellWords:
    """Lay out what is left of a table, under its header if the page repeats that."""
    if header:
        layout = read_cells(
            table, words, header | {i: t for i, t in rest.items() if i not in header}
        )
        if sum(map(layout.n_agreeing, header)) >= MIN_FOUND * sum(map(len, header.values())):
            return layout
    return read_cells(table, words, rest)


def read_cells(table: Table, words: Words, texts: dict[int, str]) -> CellWords:
    """Try the cells row by row and, if that leaves any out, column by column."""
    by_rows = lay_out(table, words, texts)
    if is_trusted(by_rows, is_whole=len(table["pages"]) <= 1, min_placed=0.97):
        return by_rows
    order = sorted(texts, key=lambda i: extent(table["cells"][i], "col")[0])
    by_columns = lay_out(table, words, {i: texts[i] for i in order})
    return max(by_rows, by_columns, key=lambda layout: sum(map(layout.n_agreeing, layout.placed)))


def lay_out(table: Table, words: Words, texts: dict[int, str]) -> CellWords:
    layout = CellWords(table, words, texts, find_anchors(words, texts))
    geometry.drop_conflicts(layout)
    geometry.drop_strays(layout)
    for _ in range(6):  # each round narrows the room of the cells that are left
        n_free = layout.is_free.sum()
        if layout.placed:
            rows = layout.rows()
            if len(table["pages"]) <= 1:
                rows = range(layout.ends.max())
            is_here = (layout.starts[:, 1] < rows.stop) & (layout.ends[:, 1] > rows.start)
            cells = [i for i in texts if is_here[i]]
            geometry.place_by_text(layout, cells)
            if layout.is_free.sum() == n_free:
                geometry.place_by_position(layout, cells)
            geometry.drop_conflicts(layout)
        if layout.is_free.sum() == n_free:
            break
    return layout


def body_rows(layout: CellWords, n_header: int) -> list[int]:
    rows = sorted(layout.starts[list(layout.placed), 1].tolist())
    return [row for row in rows if row >= n_header] or rows


def is_trusted(layout: CellWords, is_whole: bool, min_placed: float = MIN_PLACED) -> bool:
    if not layout.placed:
        return False
    inner = layout.rows()[1:-1]  # the page may cut the first row and the last
    expected = [
        i
        for i, text in layout.texts.items()
        if text and (is_whole or i in layout.placed or layout.starts[i, 1] in inner)
    ]
    n_placed = sum(i in layout.placed for i in expected)
    n_confirmed = sum(2 * layout.n_agreeing(i) >= len(layout.spelling(i)) > 0 for i in expected)
    lengths = np.array([len(text) for text in layout.words.text])
    inside = ~geometry.gaps(layout.words.boxes, layout.area()).any(-1)
    return bool(
        n_placed >= min_placed * len(expected)
        and n_confirmed >= MIN_CONFIRMED * len(expected)
        and lengths[~layout.is_free].sum() >= min_placed * lengths[inside].sum()
    )


def remainder(layout: CellWords, texts: dict[int, str]) -> dict[int, str]:
    """Keep the text that can still come overleaf."""
    last = layout.rows()[-1]
    rest = {}
    for i, text in texts.items():
        if layout.ends[i, 1] > last:
            blocks = SequenceMatcher(None, text, layout.spelling(i), False).get_matching_blocks()
            used = [b.a + b.size for b in blocks if b.size >= max(1, min(3, len(text)))]
            rest[i] = text[max(used, default=0) :]
    return rest


def doubt_table(labels: PageLabels, texts: dict[int, str]) -> None:
    """Mark a table's area as unknown, or the whole page if its text does not show the area."""
    words = free_words(labels)
    found = [word for members in find_anchors(words, texts).values() for word in members]
    truth = Counter("".join(texts.values()))
    if found:
        box, em = words.box(found), float(np.median(words.size[found]))
        inside = np.flatnonzero((geometry.gaps(words.boxes, box) < em).all(-1)).tolist()
        n_missing = (truth - Counter(words.spell(inside))).total()
        if n_missing <= (1 - MIN_FOUND) * truth.total():
            if n_missing:  # a whole column may lie outside the box
                box[[0, 2]] = 0, labels.page.width
            doubt_box(labels, box, (MARGIN if n_missing else 1) * em)
            return
    labels.doubt()


def doubt_cell(labels: PageLabels, layout: CellWords, cell: int, n_missing: int) -> None:
    """Mark as unknown the room of a cell that is missing, which may reach outside the area."""
    area, room = layout.area(), layout.room(cell)
    has_column, has_row = ~np.isnan(layout.band(cell)[:2])
    n_rows_away = max(
        layout.rows()[0] - layout.starts[cell, 1], layout.starts[cell, 1] - layout.rows()[-1], 0
    )
    across = MARGIN + (0 if has_column else n_missing)
    down = n_missing / 10 + (1.5 if has_row else MARGIN * max(n_rows_away, 1))
    reach = area + np.array([-across, -down, across, down]) * layout.em
    doubt_box(labels, np.append(np.maximum(room, reach)[:2], np.minimum(room, reach)[2:]), 0)


def doubt_box(labels: PageLabels, box: Array, margin: float) -> None:
    labels.doubt((box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin))
