"""Turn runs of text into glyphs, with the habits of one imaginary PDF producer."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import GLYPH, HORIZONTAL, SHAPE, SPACE, VERTICAL, Page
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.fonts import FIRST_WIDE, RAISE, RAISED_SCALE, Font
from tablemill.jobs.training.pages.labelled import CELL, NO_CELL, LabelledPage

UPWARD = 270  # the angle of text that reads from the bottom to the top


class Run(NamedTuple):
    text: str
    x: float
    y: float
    font: Font
    cell: int = NO_CELL
    is_last: bool = True  # of its paragraph
    slack: float = 0  # points that justification spreads over it
    is_turned: bool = False  # reads upward from (x, y)


class Shape(NamedTuple):
    kind: int
    x0: float
    y0: float
    x1: float
    y1: float
    color: int = 0


def frame(x0: float, y0: float, x1: float, y1: float, color: int = 0) -> list[Shape]:
    across = [Shape(HORIZONTAL, x0, y, x1, y, color) for y in (y0, y1)]
    return across + [Shape(VERTICAL, x, y0, x, y1, color) for x in (x0, x1)]


class Canvas:
    def __init__(self, dice: Dice, is_typed: bool) -> None:
        self.order = dice.weighted({"cell": 55, "line": 35, "column": 10})
        whole_lines = 70 if self.order == "line" else 8
        self.unit = dice.weighted(
            {"run": 50, "word": 12, "glyph": 10, "scrap": 15, "line": whole_lines}
        )
        self.pads = is_typed and dice.chance(0.7)
        if self.pads:
            self.order, self.unit = "line", dice.pick("line", "line", "run")
        self.draws_spaces = self.pads or dice.chance(0.75)
        self.keeps_breaks = not self.pads and dice.chance(0.65)
        self.marks_ends = not self.pads and dice.chance(0.55 if self.keeps_breaks else 0.1)
        self.kerning = 0 if is_typed else dice.pick(0, 0, 0.003, 0.01)  # ems of noise
        self.noise = np.random.default_rng(dice.getrandbits(32))
        self.runs: list[Run] = []
        self.shapes: list[Shape] = []
        self.shapes_before: list[int] = []  # each run
        self.cells: list[tuple[int, int, int, int, int, bool]] = []

    def draw(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def write(self, run: Run) -> None:
        text, x, y, font, cell, is_last, slack, is_turned = run
        if self.pads:
            pitch, slack = font.width(" "), 0
            x = int(x / pitch + 0.01) * pitch
            if self.runs and (last := self.runs[-1]).y == y:
                end = last.x + last.font.width(last.text)
                self.append(Run(" " * round((x - end) / pitch), end, y, font))
        if is_last and self.marks_ends:
            text = text.rstrip() + " "
        elif not self.keeps_breaks:
            text = text.rstrip()
        self.append(Run(text, x, y, font, cell, is_last, slack, is_turned))

    def append(self, run: Run) -> None:
        if run.text:
            self.runs.append(run)
            self.shapes_before.append(len(self.shapes))

    def finish(self, width: float, height: float) -> LabelledPage:
        glyphs, run_of = place(self.runs)
        jitter = self.kerning * glyphs["size"] * self.noise.uniform(-1, 1, len(glyphs))
        glyphs["x"] += jitter * (glyphs["angle"] == 0)
        follows_space = np.roll(glyphs["code"] == SPACE, 1)
        shown = (glyphs["code"] != ord(RAISE)) & (self.draws_spaces | (glyphs["code"] != SPACE))
        glyphs, run_of = glyphs[shown], run_of[shown]
        shapes_before = np.array(self.shapes_before, int)[run_of]
        starts = self.object_starts(glyphs, run_of, follows_space[shown])
        objects = np.cumsum(starts | changes(shapes_before))
        glyphs["layer"] = objects - 1 + shapes_before
        shapes = np.array([(*s[1:], 0, s.kind, False) for s in self.shapes], SHAPE)
        order = np.arange(len(shapes))
        shapes["layer"] = order + np.r_[0, objects][np.searchsorted(shapes_before, order, "right")]
        cell_of = np.array([run.cell for run in self.runs], np.int32)[run_of]
        page = Page(1, width, height, glyphs, shapes)
        return LabelledPage(page, cell_of, np.array(self.cells, CELL))

    def object_starts(self, glyphs: Array, run_of: Array, follows_space: Array) -> Array:
        baselines = np.where(glyphs["angle"], glyphs["x"].round(), glyphs["y"])
        starts: Array = changes(baselines) | changes(glyphs["style"]) | (self.unit == "glyph")
        starts |= changes(glyphs["code"] >= ord(FIRST_WIDE))
        if self.unit != "line":
            starts |= changes(run_of)
        if self.unit == "word":
            starts |= follows_space
        if self.unit == "scrap":
            starts |= self.noise.random(len(glyphs)) < self.noise.uniform(0.02, 0.3)
        return starts


def changes(values: Array) -> Array:
    changed: Array = np.diff(values.astype(float), prepend=-1) != 0
    return changed


def place(runs: list[Run]) -> tuple[Array, Array]:
    """The glyphs of the runs, and the run that each came from."""
    lengths = np.array([len(run.text) for run in runs], int)
    run_of = np.repeat(np.arange(len(runs)), lengths)
    facts = np.array([(r.x, r.y, *r.font[1:], *spacing(r)) for r in runs]).reshape(-1, 7)
    x, y, size, style, stretch, word_spacing, letter_spacing = facts[run_of].T
    code = np.frombuffer("".join(run.text for run in runs).encode("utf-32-le"), "<i4")
    ems = np.fromiter(chain.from_iterable(run.font.ems(run.text) for run in runs), float)
    is_raised = np.roll(code == ord(RAISE), 1)
    y, size = y - 0.35 * size * is_raised, np.where(is_raised, RAISED_SCALE * size, size)
    advance = ems.clip(0) * size * stretch
    step = advance + letter_spacing + word_spacing * (code == SPACE)
    travelled = np.cumsum(step) - step
    glyphs = np.zeros(len(code), GLYPH)
    along = travelled - travelled[(np.cumsum(lengths) - lengths)[run_of]]
    is_turned = np.array([run.is_turned for run in runs], bool)[run_of]
    glyphs["x"], glyphs["y"] = x + along * ~is_turned, y - along * is_turned
    glyphs["advance"], glyphs["size"], glyphs["angle"] = advance, size, UPWARD * is_turned
    glyphs["code"], glyphs["style"] = code, style
    return glyphs, run_of


def spacing(run: Run) -> tuple[float, float]:
    """The points added after each space, and after each glyph."""
    if not run.slack:
        return 0, 0
    text = run.text.rstrip()
    if max(text) >= FIRST_WIDE:
        return 0, run.slack / max(len(text) - 1, 1)
    return run.slack / max(text.count(" "), 1), 0
