"""Read all the print of a level picture, whichever way up it is."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from tablemill.engine.errors import IllegibleError
from tablemill.engine.pdf.scans.bitmap import Bitmap, PixelBox, above, closed, components, runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.lettering import RecognisedLine
from tablemill.engine.pdf.scans.signs import with_signs_restored
from tablemill.engine.pdf.scans.strips import Strip, find_strips, lines_of

Recognise = Callable[[list[Strip], float], list[RecognisedLine]]  # takes a tall letter's height too

SAMPLE_LINES = 6
SAMPLE_LETTERS = 12
PLAINLY_UPRIGHT = 0.93  # a mean chance that needs no other turn to be tried
PLAINLY_LEVEL = 0.4  # a share of ink in words that needs none either
MIN_WORD = 1.6  # heights of its line
MIN_PHRASE = 4  # heights of its line
MIN_CHANCE = 0.4  # below it, a strip that is no phrase is dirt or part of a picture
MIN_LEGIBILITY = 0.88  # a script that the model lacks comes out as look-alikes, less surely
MIN_JUDGED = 30  # heights of a line; less print is a logo, or the grain of a photograph


class View(NamedTuple):
    """The picture turned anticlockwise by some quarters."""

    quarters: int
    letter: float
    blocks: list[Strip]
    lines: list[list[Strip]]  # of each block
    sample: Sequence[RecognisedLine] = ()  # the lines by which it was judged upright

    @property
    def strips(self) -> list[Strip]:
        return [line for lines in self.lines for line in lines]


def view_of(darkness: Bitmap, rules: Bitmap, quarters: int) -> View:
    letter, blocks = find_strips(np.rot90(darkness, quarters), np.rot90(rules, quarters))
    return View(quarters, letter, blocks, [[*lines_of(block, letter)] for block in blocks])


def upright_view(darkness: Bitmap, rules: Bitmap, recognise: Recognise) -> View:
    """The shapes of the strips tell which way the lines run, and the model which side is up."""
    view = partial(view_of, darkness, rules)

    def tried(view: View) -> View:
        return view._replace(sample=recognise(sample_of(view), view.letter))

    def chance(view: View) -> float:
        return legibility(view.sample)

    level = tried(view(0))
    if chance(level) >= PLAINLY_UPRIGHT and flow_of(level) >= PLAINLY_LEVEL:
        return level
    if flow_of(sideways := view(1)) <= flow_of(level):
        return max(level, tried(view(2)), key=chance)
    turned = max(tried(sideways), tried(view(3)), key=chance)
    # Letter-spaced lines have less flow than the columns that their letters happen to form.
    is_plain = flow_of(turned) >= PLAINLY_LEVEL and chance(turned) >= PLAINLY_UPRIGHT
    return turned if is_plain else max(level, tried(view(2)), turned, key=chance)


def flow_of(view: View) -> float:
    """The share of the ink that lies in words: unbroken stretches much longer than high."""
    in_words = in_all = 0
    for strip in view.strips:
        height = max(strip.area.height, view.letter)
        profile = above(strip.darkness, SOLID).max(axis=0, keepdims=True)
        lengths = [stop - start for start, stop in runs(closed(profile, int(height / 4), 1)[0])]
        in_words += sum(length for length in lengths if length > MIN_WORD * height)
        in_all += sum(lengths)
    return in_words / max(in_all, 1)


def sample_of(view: View) -> list[Strip]:
    """The starts of a few strips, spread evenly over the print."""
    letter, strips = view.letter, view.strips
    if not strips:
        return []
    ends = np.cumsum([strip.area.width for strip in strips])
    chosen = np.searchsorted(ends, (np.arange(SAMPLE_LINES) + 0.5) / SAMPLE_LINES * ends[-1])
    return [start_of(strips[i], int(SAMPLE_LETTERS * letter)) for i in np.unique(chosen)]


def start_of(strip: Strip, width: int) -> Strip:
    """It ends between two letters, because half a letter would read badly."""
    ends = (stop for _, stop in runs(strip.darkness.max(axis=0) > SOLID) if stop >= width)
    return strip.part(0, 0, next(ends, strip.area.width), strip.area.height)


def legibility(lines: Sequence[RecognisedLine]) -> float:
    """The mean chance that a character is right, with each line weighed by its length."""
    widths = [line.strip.area.width for line in lines]
    return float(np.average(list(map(chance_of, lines)), weights=widths)) if lines else 1.0


def chance_of(line: RecognisedLine) -> float:
    return float(line.chances.mean())


def read_lines(view: View, recognise: Recognise, skipped: set[PixelBox]) -> list[RecognisedLine]:
    lines = with_signs_restored(read_blocks(view, recognise, skipped), view.letter)
    are_phrases = [*map(is_phrase, lines)]
    phrases = [*compress(lines, are_phrases)]
    if sum(map(length_of, phrases)) >= MIN_JUDGED and legibility(phrases) < MIN_LEGIBILITY:
        raise IllegibleError
    return [
        line
        for line, is_long in zip(lines, are_phrases, strict=True)
        if is_long or chance_of(line) >= MIN_CHANCE
    ]


def remembering(recognise: Recognise) -> Recognise:
    """For the strips of one view, each of which is then recognised only once."""
    known: dict[PixelBox, RecognisedLine] = {}

    def recall(strips: list[Strip], letter: float) -> list[RecognisedLine]:
        if new := [strip for strip in strips if strip.area not in known]:
            known.update(zip((strip.area for strip in new), recognise(new, letter), strict=True))
        return [known[strip.area] for strip in strips]

    return recall


def is_phrase(line: RecognisedLine) -> bool:
    """Long, and made of many marks, as the edge of a picture is not."""
    length = length_of(line)
    return (
        length >= MIN_PHRASE and len(components(above(line.strip.darkness, SOLID))[1]) >= length / 2
    )


def length_of(line: RecognisedLine) -> float:
    return line.strip.area.width / line.strip.area.height


def read_blocks(view: View, recognise: Recognise, skipped: set[PixelBox]) -> list[RecognisedLine]:
    """A tall block that reads badly may be a heading that is set sideways."""
    letter, blocks = view.letter, view.blocks

    def read(strips: list[list[Strip]], quarters: int = 0) -> list[list[RecognisedLine]]:
        lines = iter(recognise([strip for own in strips for strip in own], letter))
        return [[next(lines)._replace(quarters=quarters) for _ in own] for own in strips]

    def read_turned(quarters: int) -> list[list[RecognisedLine]]:
        return read([[*lines_of(blocks[i].turned(quarters), letter)] for i in doubtful], quarters)

    found = read([[line for line in lines if line.area not in skipped] for lines in view.lines])
    doubtful = [
        number
        for number, block in enumerate(blocks)
        if block.area.height > max(block.area.width, MIN_WORD * letter)
        and legibility(found[number]) < PLAINLY_UPRIGHT
    ]
    for number, *turned in zip(doubtful, read_turned(1), read_turned(3), strict=True):
        sideways = max(turned, key=legibility)
        if sideways and legibility(sideways) >= PLAINLY_UPRIGHT:
            found[number] = sideways
    return [line for lines in found for line in lines]
