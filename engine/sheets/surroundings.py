"""Each cell and each row among its neighbours, in a few small numbers.

Every number is local and coarse. So a table of any length looks alike all the way down, and its
millions of links come to a few thousand distinct rows of features.
"""

from typing import NamedTuple

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.cell_facts import describe_cells
from tablemill.engine.sheets.contents import describe_contents
from tablemill.engine.sheets.neighbours import find_neighbours
from tablemill.engine.sheets.row_facts import describe_rows, hash_headings
from tablemill.engine.sheets.sheet import Sheet


class Surroundings(NamedTuple):
    kinds: Array
    lengths: Array
    hashes: Array
    neighbours: Array  # the nearest cell in each direction, however far, or NONE
    starts: Array  # where each row that is not blank begins among the cells
    lines: Array  # which of those rows each cell is in
    cell_facts: Array
    row_facts: Array
    headings: Array  # for each row of words, a hash of them; otherwise 0


@kernel
def survey(sheet: Sheet) -> Surroundings:
    kinds, lengths, hashes = contents = describe_contents(sheet)
    neighbours, starts, lines = find_neighbours(sheet.rows, sheet.cols)
    cell_facts = describe_cells(sheet, kinds, lengths, neighbours)
    headings = hash_headings(contents, starts)
    row_facts = describe_rows(sheet.rows, contents, neighbours, starts, headings)
    return Surroundings(
        kinds, lengths, hashes, neighbours, starts, lines, cell_facts, row_facts, headings
    )
