"""Real pages with known answers: prose as it is, and ruled tables less some of their rules."""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from tablemill.engine.pdf.page import FILL, HORIZONTAL, TINT, VERTICAL, Page
from tablemill.engine.pdf.page_tables import find_page_tables
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.pdf.tables.contents import own_pieces
from tablemill.engine.pdf.tables.fragment import Fragment
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME
from tablemill.jobs.training.corpus import Document
from tablemill.jobs.training.pages.labelled import CELL, LabelledPage

MIN_KNOWN = 0.8  # share of a fragment's lines that the truth must have, for it to be that table
MAX_PLAIN_LINES = 4  # in a cell; taller rows could not be told apart without their rules
MAX_TABLE_PAGES = 12  # from one document
EDGE = 3.0  # points


def real_pages(document: Document) -> Iterator[LabelledPage]:
    """Pages are left out where the truth has a table that the rules do not give."""
    rng, with_tables = random.Random(document.name), []
    with open_pdf(document.pdf, "pdfium") as pdf:
        for number in range(1, pdf.n_pages + 1):
            found = find_page_tables(pdf.read(number), None)
            truth = [table for table in document.tables if number in (table["pages"] or [number])]
            known = [part for part in found.fragments if not part.turn and is_known(part, truth)]
            if not truth:
                yield label(found.page, [])
            elif len(known) == len(truth) and not any(table.get("ignore") for table in truth):
                with_tables.append((found.page, known))
    for page, known in rng.sample(with_tables, min(len(with_tables), MAX_TABLE_PAGES)):
        for _ in range(3):
            labelled = label(page, known)
            yield labelled._replace(page=strip(page, known, rng))


def is_known(part: Fragment, truth: list[dict[str, Any]]) -> bool:
    texts = "\0".join("".join(cell["text"].split()) for table in truth for cell in table["cells"])
    lines, utf8 = part.text.lines, part.text.utf8.tobytes()
    cells: dict[int, str] = {}
    for owner, (start, stop) in zip(
        lines["owner"], pairwise([0, *np.cumsum(lines["n_bytes"])]), strict=True
    ):
        cells[owner] = cells.get(owner, "") + utf8[start:stop].decode().replace(" ", "")
    n_known = sum(text in texts for text in cells.values())
    return len(part.grid.xs) > 2 and len(cells) > 3 and n_known >= MIN_KNOWN * len(cells)


def label(page: Page, tables: list[Fragment]) -> LabelledPage:
    pieces, cell_of = find_pieces(page.glyphs), np.full(len(page.glyphs), -1, np.int32)
    cells: list[tuple[int, ...]] = []
    for number, table in enumerate(tables):
        for piece, owner in zip(pieces, own_pieces(table.grid, pieces), strict=True):
            if owner >= 0:
                cell_of[piece["start"] : piece["stop"]] = len(cells) + owner // PARTS_PER_FRAME
        places = table.grid.cells[["row", "col", "row_span", "col_span"]].tolist()
        cells += [(number, *place, False) for place in places]
    return LabelledPage(page, cell_of, np.array(cells, CELL))


def strip(page: Page, tables: list[Fragment], rng: random.Random) -> Page:
    shapes = page.shapes
    for table in tables:
        (x0, y0, x1, y1), kinds = table.box, shapes["kind"]
        inside = (shapes["x0"] > x0 - EDGE) & (shapes["x1"] < x1 + EDGE)
        inside &= (shapes["y0"] > y0 - EDGE) & (shapes["y1"] < y1 + EDGE)
        doomed = kinds == VERTICAL
        if np.bincount(table.text.lines["owner"]).max() <= MAX_PLAIN_LINES:
            in_body = (shapes["y0"] > table.grid.ys[1] + EDGE) & (shapes["y0"] < y1 - EDGE)
            doomed |= (kinds == HORIZONTAL) & rng.choice([False, in_body, in_body, True])
            doomed |= ((kinds == FILL) | (kinds == TINT)) & (rng.random() < 0.3)
        shapes = shapes[~(inside & doomed)]
    return page._replace(shapes=shapes)
