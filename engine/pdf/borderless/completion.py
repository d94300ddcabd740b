"""Add borderless tables to a page's ruled ones, and rebuild those whose rules tell only part."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.borderless.finder import Judge, find_borderless
from tablemill.engine.pdf.borderless.leaders import without_leaders
from tablemill.engine.pdf.borderless.partial import is_frame, is_partial, is_wordy
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.contents import own_pieces
from tablemill.engine.pdf.tables.fragment import Fragment, outside, read_fragment
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.lines import NO_OWNER
from tablemill.engine.pdf.text.pieces import find_pieces

MIN_SURE_CHANCE = 0.5
MAX_FRAME_TEXT = 0.5  # share of a frame's text that may be the title and notes of a table in it


def add_borderless(
    page: Page, pieces: Array, ruled: list[Fragment], judge: Judge
) -> list[Fragment]:
    plain = without_leaders(page)
    pieces = pieces if plain is page else find_pieces(plain.glyphs)
    frames = [part for part in ruled if is_frame(part)]
    partial = [
        part
        for part in without(ruled, frames)
        if is_partial(part) and not any(overlaps(part, other) for other in without(ruled, [part]))
    ]
    while True:
        whole = without(ruled, frames + partial)
        found = read_borderless(plain, pieces, whole, partial, judge)
        kept = [part for part in partial if not is_outdone(part, found, pieces)]
        if not any(overlaps(part, other) for part in kept for other in found):
            break
        partial = without(partial, kept)  # so look again, around the grids that stand
    if not found:
        return ruled
    # An unruled table may take a short grid as its header, but shares text with no other.
    for part in whole + [part for part in frames if len(part.grid.cells) > 1]:
        if not is_outdone(part, found, pieces):
            found = [other for other in found if not overlaps(part, other)]
    return [part for part in ruled if not is_outdone(part, found, pieces)] + found


def read_borderless(
    page: Page, pieces: Array, whole: list[Fragment], partial: list[Fragment], judge: Judge
) -> list[Fragment]:
    sure = glyphs_inside(page.glyphs, pieces, outside(pieces, partial)) if partial else None
    headers = [part.grid for part in whole if not part.turn and is_wordy(part.text.lines)]
    return [
        read_fragment(grid, page, pieces)._replace(
            is_ruled=False, is_table=is_table, is_right=is_right
        )
        for grid, is_table, is_right in find_borderless(
            page, pieces, outside(pieces, whole), sure, headers, judge
        )
    ]


def without(parts: list[Fragment], others: list[Fragment]) -> list[Fragment]:
    unwanted = set(map(id, others))
    return [part for part in parts if id(part) not in unwanted]


def overlaps(a: Fragment, b: Fragment) -> bool:
    (ax0, ay0, ax1, ay1), (bx0, by0, bx1, by1) = a.box, b.box
    return min(ax1, bx1) - max(ax0, bx0) > 4 and min(ay1, by1) - max(ay0, by0) > 4


def is_outdone(part: Fragment, found: list[Fragment], pieces: Array) -> bool:
    """Whether borderless tables hold a grid's text in more cells, and honour its rules."""
    rivals = [other for other in found if overlaps(part, other)]
    if not rivals or min(rival.is_table for rival in rivals) < MIN_SURE_CHANCE:
        return False
    if len(part.grid.xs) > 2 and not all(
        keeps_apart(rival.grid, part.grid, pieces) for rival in rivals
    ):
        return False
    is_inside = outside(pieces, [part]) < outside(pieces, [])
    n_lost = np.count_nonzero(is_inside & (outside(pieces, rivals) != NO_OWNER))
    may_lose = MAX_FRAME_TEXT * np.count_nonzero(is_inside) * is_frame(part)
    return bool(n_lost <= may_lose) and sum(map(count_filled, rivals)) > count_filled(part)


def keeps_apart(new: Grid, ruled: Grid, pieces: Array) -> bool:
    """Whether the new grid mixes the text of no two ruled cells."""
    pairs = set(zip(own_pieces(new, pieces), own_pieces(ruled, pieces), strict=True))
    shared = [cell for cell, ruled_cell in pairs if NO_OWNER not in (cell, ruled_cell)]
    return len(shared) == len(set(shared))


def count_filled(part: Fragment) -> int:
    return len(set(part.text.lines["owner"].tolist()))


@kernel
def glyphs_inside(glyphs: Array, pieces: Array, owners: Array) -> Array:
    inside = np.zeros(len(glyphs), np.bool_)
    for i, piece in enumerate(pieces):
        inside[piece.start] = owners[i] == NO_OWNER
        inside[piece.start] &= piece.angle == 0
    return inside
