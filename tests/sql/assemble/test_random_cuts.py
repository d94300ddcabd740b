"""Seeded random tables, cut at random places: no join loses text or breaks the grid."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import count, pairwise
from random import Random

import pytest

from tests.drawing import Pen, Shard
from tests.drawing.pen import fitting

Grid = list[list[str]]

SEEDS = range(150)
WORD = re.compile(r"[a-z]\d+x|\d+\.\d\d")


@dataclass
class Printed:
    header: Grid
    parts: list[Grid]
    repeats_header: bool

    def draw(self, pen: Pen) -> None:
        for page, part in enumerate(self.parts):
            header = self.header if self.repeats_header or page == 0 else []
            pen.table_at_foot(header + part, [fitting("w100x w100x")] * len(part[0]), len(header))
            pen.turn_page()

    def words(self) -> Counter[str]:
        return words_in([self.header, *self.parts])


def words_in(grids: list[Grid]) -> Counter[str]:
    return Counter(WORD.findall(" ".join(text for grid in grids for row in grid for text in row)))


def random_table(random: Random) -> Printed:
    n_cols = random.randint(2, 5)
    header = [[f"h{row}{col}x" for col in range(n_cols)] for row in range(random.randint(0, 2))]
    rows = random_rows(random, random.randint(4, 12), n_cols)
    for _ in range(random.randint(0, 5)):
        merge_somewhere(random, rows)
    if not header:  # a first row of words alone, met again overleaf, is a header
        rows.insert(0, ["0.50"] * n_cols)
    cuts = sorted(random.sample(range(1, len(rows)), random.randint(1, 3)))
    parts = [rows[start:stop] for start, stop in pairwise([0, *cuts, len(rows)])]
    for upper, lower in pairwise(parts):
        if random.random() < 0.4 and "^" not in lower[0]:
            cut_through_row(upper, lower)
        lower[0] = ["" if text == "^" else text for text in lower[0]]
    if not header and n_cols > 2:
        narrow = random.randrange(len(parts))
        parts[narrow] = [row[:-1] for row in parts[narrow]]
    return Printed(header, parts, random.random() < 0.5)


def random_rows(random: Random, n_rows: int, n_cols: int) -> Grid:
    serials = count(100)

    def cell() -> str:
        wrapped = "\n".join(f"w{next(serials)}x w{next(serials)}x" for _ in range(3))
        figure = f"{random.randint(1, 999)}.{random.randint(10, 99)}"
        return random.choice(["", figure, figure, wrapped[:5], wrapped[:5], wrapped])

    rows: Grid = []
    for _ in range(n_rows):
        is_copy = rows and random.random() < 0.25
        rows.append(list(random.choice(rows)) if is_copy else [cell() for _ in range(n_cols)])
    return rows


def merge_somewhere(random: Random, rows: Grid) -> None:
    """Merge a strip of cells, down or across, unless it touches an earlier merge."""
    top, left = random.randrange(len(rows)), random.randrange(len(rows[0]))
    height, width = random.choice([(2, 1), (3, 1), (5, 1), (1, 2)])
    nearby = [text for row in rows[top : top + height + 1] for text in row[left : left + width + 1]]
    if "^" in nearby or "<" in nearby:
        return
    rows[top][left] = f"m{top}{left}x"  # one label on both sides of a break would be one merge
    for row in rows[top + 1 : top + height]:
        row[left] = "^"
    if width == 2 and left + 1 < len(rows[0]):
        rows[top][left + 1] = "<"


def cut_through_row(upper: Grid, lower: Grid) -> None:
    """Print the first line of the lower part's first row at the foot of the upper part."""
    upper.append([text.partition("\n")[0] for text in lower[0]])
    lower[0] = [text if text == "<" else text.partition("\n")[2] for text in lower[0]]


shard = Shard()
PRINTED = [random_table(Random(seed)) for seed in SEEDS]
READ = [shard.add(printed.draw) for printed in PRINTED]


@pytest.mark.parametrize("seed", SEEDS)
def test_cells_tile_the_grid_and_hold_each_word_as_often_as_it_was_written(seed: int) -> None:
    assert words_in(READ[seed].grids) == PRINTED[seed].words()


def test_the_tables_exercise_joins_and_cut_rows() -> None:
    links = [link for document in READ for link in document.rows_of("page_links")]
    assert sum(link["joined"] for link in links) > 0.9 * len(links)
    assert sum("a row is cut by the break" in link["reasons"] for link in links) > 20
