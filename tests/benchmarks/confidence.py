"""What share of the wrong tables lies in the least confident fifth.

    python -m tests.benchmarks.confidence FOLDER...

Each folder holds NAME.pdf beside NAME.json, its true tables. A table is right if a true one has
the same letters and digits in the same places, with the same spans.
"""

import argparse
import json
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tests.drawing.shard import extract

Record = dict[str, Any]
Layout = dict[tuple[int, ...], Record]


class Verdict(NamedTuple):
    confidence: float
    is_right: bool


def spelling(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in folded if char.isalnum())


def layout(cells: Sequence[Record]) -> Layout:
    """Filled cells by their extent, counting only rows and columns in which one starts."""
    filled = [cell for cell in cells if cell["text"].strip()]
    starts = {axis: sorted({cell[axis] for cell in filled}) for axis in ("row", "col")}
    return {
        tuple(
            bisect_left(starts[axis], cell[axis] + reach)
            for axis in starts
            for reach in (0, cell.get(f"{axis}_span", 1))
        ): cell
        for cell in filled
    }


def reads_as(found: Record, true: Record) -> bool:
    """A `loose` true cell lacks the list labels that are printed in it."""
    seen, wanted = spelling(found["text"]), spelling(true["text"])
    if not true.get("loose"):
        return seen == wanted
    unread = iter(seen)
    return len(seen) <= 3 + len(wanted) * 7 / 6 and all(char in unread for char in wanted)


def is_exact(found: Layout, true: Layout) -> bool:
    return found.keys() == true.keys() and all(reads_as(found[at], true[at]) for at in true)


def is_unscored(table: Record, cells: Sequence[Record], truth: Sequence[Record]) -> bool:
    """Whether more of its text is in true tables marked `ignore` than in the others."""
    pools = {True: "", False: ""}
    for true in truth:
        if not true["pages"] or set(true["pages"]) & set(table["pages"]):
            pools[bool(true.get("ignore"))] += "".join(spelling(c["text"]) for c in true["cells"])
    lines = [spelling(line) for cell in cells for line in cell["text"].splitlines()]
    return sum(len(line) * ((line in pools[True]) - (line in pools[False])) for line in lines) > 0


def judge(folder: Path) -> Iterator[Verdict]:
    sources = [path for path in sorted(folder.glob("*.pdf")) if path.with_suffix(".json").exists()]
    found = derive(to_arrow([(path.stem, extract(path)) for path in sources]))
    cells_of: dict[str, list[Record]] = {}
    for cell in found["cells"].to_pylist():
        cells_of.setdefault(cell["table_id"], []).append(cell)
    truths = {path.stem: true_tables(path) for path in sources}
    layouts = {name: [layout(true["cells"]) for true in truth] for name, truth in truths.items()}
    for table in found["tables"].to_pylist():
        name, cells = table["doc_id"], cells_of[table["table_id"]]
        if not is_unscored(table, cells, truths[name]):
            own = layout(cells)
            yield Verdict(table["confidence"], any(is_exact(own, true) for true in layouts[name]))


def true_tables(source: Path) -> list[Record]:
    """NAME.alt.json, where there is one, is an equally right reading."""
    paths = [source.with_suffix(suffix) for suffix in (".json", ".alt.json")]
    return [t for path in paths if path.exists() for t in json.loads(path.read_bytes())["tables"]]


def summary(name: str, verdicts: Sequence[Verdict]) -> str:
    # Among equals the right tables come first, so that ties cannot flatter the figure.
    ranked = sorted(verdicts, key=lambda verdict: (verdict.confidence, not verdict.is_right))
    wrong = [not verdict.is_right for verdict in ranked]
    caught = sum(wrong[: len(ranked) // 5])
    share = f"{caught / sum(wrong):.0%}" if any(wrong) else "-"
    return f"| {name} | {len(ranked)} | {sum(wrong)} | {caught} | {share} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    print(
        "| Corpus | Tables | Wrong | In the least confident fifth | Share |\n|---|--:|--:|--:|--:|"
    )
    everything: list[Verdict] = []
    for folder in parser.parse_args().folders:
        verdicts = list(judge(folder))
        everything += verdicts
        print(summary(folder.name, verdicts))
    print(summary("all", everything))


if __name__ == "__main__":
    main()
