"""Judge a found table against the true ones, by the pairs of neighbouring cells that they share."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

Record = dict[str, Any]
Pairs = Counter[tuple[str, str, str]]

MIN_F1 = 0.9  # of a sound table against one true table


def letters(text: str) -> str:
    """What tells one cell from another. All cells of bare punctuation are alike."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in folded if char.isalnum()) or "-" * bool(folded.strip())


def neighbours(cells: Sequence[Record]) -> Pairs:
    """Pair each cell that has text with the next such cell to its right, and those below it."""
    filled = [cell for cell in cells if cell["text"].strip()]
    texts, pairs = [letters(cell["text"]) for cell in filled], set()
    for axis, along in (("row", "col"), ("col", "row")):
        lanes, starts = defaultdict(list), {cell[axis] for cell in filled}
        for number, cell in enumerate(filled):
            covered = range(cell[axis], cell[axis] + cell.get(f"{axis}_span", 1))
            for lane in starts.intersection(covered):
                lanes[lane].append((cell[along], number))
        pairs |= {
            (a, b, axis) for lane in lanes.values() for (_, a), (_, b) in pairwise(sorted(lane))
        }
    return Counter((texts[a], texts[b], axis) for a, b, axis in pairs)


class Truth:
    """The true tables of one document. Those marked `ignore` are not fit to judge by."""

    def __init__(self, tables: Sequence[Record]) -> None:
        self._tables = [(table, neighbours(table["cells"])) for table in tables]

    def is_sound(self, pages: Sequence[int], cells: Sequence[Record]) -> bool | None:
        """None where the truth cannot tell."""
        near = [one for one in self._tables if not one[0]["pages"] or {*pages} & {*one[0]["pages"]}]
        found = neighbours(cells)
        scores = [
            (2 * (found & true).total() / max(found.total() + true.total(), 1), table)
            for table, true in near
        ]
        if any(f1 >= MIN_F1 and not table.get("ignore") for f1, table in scores):
            return True
        texts = [letters(line) for cell in cells for line in cell["text"].splitlines()]
        likest = max(
            (table for table, _ in near), key=lambda table: shared(texts, table), default={}
        )
        # A `loose` cell lacks the list labels that are printed in it.
        is_unfit = likest.get("ignore") or any(
            cell.get("loose") for cell in likest.get("cells", ())
        )
        return None if is_unfit and shared(texts, likest) else False


def shared(texts: Sequence[str], table: Record) -> int:
    """Count the letters of the texts that are found in the table."""
    whole = "".join(letters(cell["text"]) for cell in table["cells"])
    return sum(len(text) for text in texts if text in whole)
