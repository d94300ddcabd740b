"""Vary a labelled page as other producers would print it, so that no model learns one of them."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import (
    FIGURE,
    FILL,
    HORIZONTAL,
    IMAGE,
    SHAPE,
    SPACE,
    TINT,
    VERTICAL,
    Page,
    no_tags,
)
from tablemill.engine.style import BOLD, ITALIC
from tablemill.jobs.training.pages.labelled import LabelledPage

GREY, PALE = 0x808080, 0xF4F0E6


def varied(truth: LabelledPage, rng: np.random.Generator) -> LabelledPage:
    glyphs, shapes, cell_of = truth.page.glyphs.copy(), truth.page.shapes.copy(), truth.cell_of
    kinds, is_kept = shapes["kind"], np.ones(len(shapes), bool)
    if rng.random() < 0.6:
        is_kept &= kinds != VERTICAL
    if rng.random() < 0.35 and (kinds == HORIZONTAL).any():
        is_kept &= (kinds != FILL) & (kinds != TINT)
    if rng.random() < 0.25:
        glyphs["style"] &= ~(BOLD | ITALIC)
    order = np.arange(len(glyphs))
    if rng.random() < 0.5:
        order = line_by_line(glyphs)
    if rng.random() < 0.3:
        order = order[glyphs["code"][order] != SPACE]
    if rng.random() < 0.15:
        glyphs["style"] |= GREY
    shapes = np.concatenate([decoration(truth.page, rng), shapes[is_kept]])
    stretch = rng.uniform(0.88, 1.12)
    glyphs["x"] *= stretch
    glyphs["advance"] *= np.where(glyphs["angle"] % 180, 1, stretch)
    shapes["x0"] *= stretch
    shapes["x1"] *= stretch
    page = truth.page._replace(
        width=truth.page.width * stretch, glyphs=glyphs[order], shapes=shapes
    )
    if rng.random() < 0.6:
        page = page._replace(tags_of=no_tags)
    return LabelledPage(page, cell_of[order], truth.cells)


def decoration(page: Page, rng: np.random.Generator) -> Array:
    """Logos, stamps and backgrounds, which lie over a table as readily as anywhere else."""
    kinds = [IMAGE] * (rng.random() < 0.25) + [FIGURE] * int(rng.choice([0, 0, 0, 1, 3]))
    kinds += [FILL] * (rng.random() < 0.15)
    shapes = np.zeros(len(kinds), SHAPE)
    for shape, kind in zip(shapes, kinds, strict=True):
        for ends, length in ((["x0", "x1"], page.width), (["y0", "y1"], page.height)):
            margins = rng.uniform(0, 0.05, 2) if kind == FILL else rng.dirichlet([1, 1, 1])[:2]
            shape[ends[0]], shape[ends[1]] = margins[0] * length, (1 - margins[1]) * length
        shape["kind"], shape["color"] = kind, PALE
    return shapes


def line_by_line(glyphs: Array) -> Array:
    """The order in which a report writer or a recogniser gives text. Runs of glyphs stay whole."""
    step = np.hypot(np.diff(glyphs["x"], prepend=0), np.diff(glyphs["y"], prepend=0))
    is_start = step > np.roll(glyphs["advance"], 1) + 0.7 * glyphs["size"]
    is_start[:1] = True
    starts = glyphs[np.flatnonzero(is_start)[np.cumsum(is_start) - 1]]
    return np.lexsort((starts["x"], np.round(starts["y"] / 2)))
