"""Count the true figures that are neither in a cell nor on a page with a `stray_text` issue.

    python -m tests.benchmarks.lost_figures CORPUS STORE

CORPUS holds NAME.pdf beside NAME.json, its true tables, whose cells each have a `page`. STORE is
the result of `tablemill run CORPUS`. A figure is in a cell only if it stands there alone, with its
sign and its percent sign.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

Place = tuple[str, int]  # a file's name and a page

FIGURE = re.compile(r"(?!(19|20)\d\d$)[(+-]?(\d[\d,.]*|\.\d+)%?\)?%?")
NOTE_MARKS = re.compile(r"(?<=[\d%)])(\(\w\))+$|\*+$")


def bare(text: str) -> str:
    """Strip a text of spaces, currency signs and the marks of notes."""
    text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹⁽⁾]", "", text))
    return NOTE_MARKS.sub("", re.sub("[−–]", "-", re.sub(r"[\s$€£¥]", "", text)))


def figures_in(table: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Yield the page and the text of each figure, unless rows of words come between them."""
    cells = [cell | {"text": bare(cell["text"])} for cell in table["cells"] if cell["col"]]
    figures = [cell for cell in cells if FIGURE.fullmatch(cell["text"])]
    dashes = [cell for cell in cells if re.fullmatch("[—-]+%?", cell["text"])]
    rows = {cell["row"] for cell in figures + dashes}
    if rows and all(c["row"] in rows for c in cells if c["text"] and c["row"] > min(rows)):
        yield from ((cell["page"], cell["text"]) for cell in figures)


def true_figures(corpus: Path) -> Counter[tuple[Place, str]]:
    return Counter(
        ((pdf.name, page), text)
        for pdf in corpus.glob("*.pdf")
        for table in json.loads(pdf.with_suffix(".json").read_bytes())["tables"]
        if not table.get("ignore")
        for page, text in figures_in(table)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("store", type=Path)
    args = parser.parse_args()
    with duckdb.connect(args.store / "catalog.duckdb", read_only=True) as db:
        cells = db.sql("select path, page, text from cells join documents using (doc_id)")
        found = Counter(((path, page), bare(text or "")) for path, page, text in cells.fetchall())
        issues = db.sql("from issues join documents using (doc_id) where kind = 'stray_text'")
        reported = set(issues.select("path, page").fetchall())
        [(n_pages,)] = db.sql("select count(*) from pages").fetchall()
    true = true_figures(args.corpus)
    missed = true - found
    n_silent = sum(count for (place, _), count in missed.items() if place not in reported)
    print(
        f"{true.total():,} figures, {missed.total():,} in no cell, {n_silent:,} of them unreported"
    )
    print(f"in a cell or reported: {1 - n_silent / true.total():.3%}")
    print(f"pages with an issue: {len(reported):,} of {n_pages:,} ({len(reported) / n_pages:.1%})")


if __name__ == "__main__":
    main()
