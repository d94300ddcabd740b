"""Train the line break model: `python -m tablemill.jobs.training.line_breaks CORPUS -o MODEL`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import pyarrow as pa

from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.jobs.stages.relations import RULED_BREAKS, to_arrow
from tablemill.jobs.stages.score import CLASSES, STEPS_BEFORE_MODEL, feature_matrix
from tablemill.jobs.stages.steps import StepRunner
from tablemill.jobs.training.boosting import fit
from tablemill.jobs.training.corpus import Document, read_corpus
from tablemill.models.runtime import Classifier

KEPT, SPACED, TIGHT = range(len(CLASSES))
UNKNOWN = -1
N_KEY_COLUMNS = 5  # of line_breaks, before its features
SETTINGS = {
    "objective": "multiclass",
    "num_class": len(CLASSES),
    "num_iterations": 70,
    "learning_rate": 0.12,
    "num_leaves": 20,
    "min_data_in_leaf": 15,
    "feature_fraction": 0.5,
    "lambda_l2": 2.0,
}


class Authored:
    """A document's cells without their spacing, and the spacing that stood before each letter."""

    def __init__(self, document: Document) -> None:
        texts = [cell["text"] for table in document.tables for cell in table["cells"]]
        letters = re.findall(r"(\s*)(\S)", "\0".join(texts))
        self.text = "".join(letter for _, letter in letters)
        self.gaps = [KEPT if "\n" in gap else SPACED if gap else TIGHT for gap, _ in letters]

    def label(self, before: str, after: str) -> int:
        """What the author put between two printed lines, if every match agrees."""
        before, after = "".join(before.split()), "".join(after.split())
        if found := self.gaps_after(before, after):
            return found.pop() if len(found) == 1 else UNKNOWN
        # Bullets and list numbers are printed, but are not in the author's text.
        for skip_before, skip_after in np.ndindex(5, 5):
            rest_before, rest_after = before[skip_before:], after[skip_after:]
            if min(len(rest_before), len(rest_after)) < 2 or len(rest_before + rest_after) < 10:
                continue
            found = self.gaps_after(rest_before, rest_after)
            if found == {KEPT} or (len(found) == 1 and not skip_after):
                return found.pop()
        return UNKNOWN

    def gaps_after(self, before: str, after: str) -> set[int]:
        found, start = set(), -1
        while (start := self.text.find(before + after, start + 1)) >= 0:
            found.add(self.gaps[start + len(before)])
        return found


def printed_breaks(documents: Sequence[Document]) -> pa.Table:
    parts = []
    for document in documents:
        with open_pdf(document.pdf, "pdfium") as pdf:
            parts.append((document.name, extract_pages(pdf, range(1, pdf.n_pages + 1), "all")))
    with StepRunner(to_arrow(parts) | {"ruled_breaks": RULED_BREAKS.empty_table()}) as workspace:
        workspace.build(STEPS_BEFORE_MODEL)
        return workspace.read("line_breaks").sort_by(
            [(name, "ascending") for name in ("doc_id", "cell_id", "line")]
        )


def labelled_breaks(documents: Sequence[Document]) -> pa.Table:
    breaks = printed_breaks(documents)
    authored = {document.name: Authored(document) for document in documents}
    sources = {document.name: document.source for document in documents}
    rows = breaks.select(["doc_id", "text_before", "text_after"]).to_pylist()
    labels = np.array([authored[row.pop("doc_id")].label(*row.values()) for row in rows])
    breaks = breaks.append_column("label", pa.array(labels))
    breaks = breaks.append_column("source", [[sources[d] for d in breaks["doc_id"].to_pylist()]])
    return breaks.filter(labels != UNKNOWN)


def train(breaks: pa.Table) -> bytes:
    features = breaks.column_names[N_KEY_COLUMNS:-2]
    # One source holds most of the lines; the others must not drown in it.
    sources = breaks["source"].to_pylist()
    sizes = Counter(sources)
    weights = np.array([sizes[source] ** -0.4 for source in sources])
    rows, labels = feature_matrix(breaks, features), breaks["label"].to_numpy()
    return fit(rows, labels, weights / weights.mean(), features, SETTINGS)


def report(breaks: pa.Table, folds: Path | None) -> None:
    """Score each source with a model that was trained on the others."""
    sources = np.array(breaks["source"].to_pylist())
    n_right = 0
    for source in sorted(set(sources)):
        held_out, model = breaks.filter(sources == source), train(breaks.filter(sources != source))
        classifier = Classifier(model)
        guesses = classifier(feature_matrix(held_out, classifier.features)).argmax(axis=1)
        right = int((guesses == held_out["label"].to_numpy()).sum())
        click.echo(f"{source:20} {len(held_out):6} breaks, {right / len(held_out):.4f} right")
        n_right += right
        if folds:
            (folds / f"{source}.onnx").write_bytes(model)
    click.echo(f"{'all':20} {len(breaks):6} breaks, {n_right / len(breaks):.4f} right")


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
@click.option(
    "--folds",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also save here, for each source, the model that has not seen it.",
)
def main(corpus: Path, output: Path, folds: Path | None) -> None:
    """Train on CORPUS, a folder of NAME.pdf and NAME.json, and report by source."""
    breaks = labelled_breaks(read_corpus(corpus))
    output.write_bytes(train(breaks))
    report(breaks, folds)


if __name__ == "__main__":
    main()
