"""A labelled corpus: NAME.pdf beside NAME.json, which lists the tables as they were written."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

N_FOLDS = 3


class Document(NamedTuple):
    name: str
    pdf: Path
    source: str  # who wrote it; documents of one source never straddle training and scoring
    tables: list[dict[str, Any]]


def read_corpus(folder: Path) -> list[Document]:
    sources = read_sources(folder.parent / "sources.tsv")
    return [
        Document(pdf.stem, pdf, sources.get(pdf.stem, pdf.stem), read_tables(pdf))
        for pdf in sorted(folder.glob("*.pdf"))
        if pdf.with_suffix(".json").exists()
    ]


def folds_of(documents: list[Document]) -> Iterator[list[Document]]:
    sources = sorted({document.source for document in documents})
    for fold in range(N_FOLDS):
        yield [one for one in documents if one.source in sources[fold::N_FOLDS]]


def read_tables(pdf: Path) -> list[dict[str, Any]]:
    tables: list[dict[str, Any]] = json.loads(pdf.with_suffix(".json").read_bytes())["tables"]
    return tables


def read_sources(path: Path) -> dict[str, str]:
    """Each document's source, by its owner alone: one owner's collections share templates."""
    if not path.exists():
        return {}
    with path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["name"]: row["source"].partition("/")[0] for row in rows}
