"""What a language model gains and costs: `python -m tests.benchmarks.language --help`."""

import time
from pathlib import Path

import click
import numpy as np
import pyarrow as pa

from tablemill.jobs.stages.score import CLASSES, open_language_model, score_breaks
from tablemill.jobs.training.corpus import read_corpus
from tablemill.jobs.training.line_breaks import KEPT, labelled_breaks
from tablemill.models.runtime import Classifier

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def held_out_scores(breaks: pa.Table, folds: Path, language_model: Path | None) -> np.ndarray:
    sources = np.array(breaks["source"].to_pylist())
    probabilities = np.zeros((len(breaks), len(CLASSES)))
    for source in set(sources):
        classifier = Classifier((folds / f"{source}.onnx").read_bytes())
        scores = score_breaks(breaks.filter(sources == source), classifier, language_model)
        probabilities[sources == source] = np.column_stack(scores.columns)
    return probabilities


def count_errors(probabilities: np.ndarray, labels: np.ndarray) -> str:
    wrong_kind = (probabilities[:, KEPT] > 0.5) != (labels == KEPT)
    wrong_spacing = ~wrong_kind & (labels != KEPT) & (probabilities[:, 1:].argmax(1) + 1 != labels)
    return f"{wrong_kind.sum()} wrongly kept or joined, {wrong_spacing.sum()} wrongly spaced"


@click.command()
@click.argument("corpus", type=FOLDER)
@click.argument("folds", type=FOLDER)
@click.argument("model", type=FOLDER)
@click.option("--prefix", default="", help="Only the documents whose names start with this.")
def main(corpus: Path, folds: Path, model: Path, prefix: str) -> None:
    """Score CORPUS with the held-out classifiers in FOLDS, without and with MODEL."""
    documents = [found for found in read_corpus(corpus) if found.name.startswith(prefix)]
    breaks = labelled_breaks(documents)
    click.echo(f"{len(documents)} documents, {len(breaks)} labelled breaks")
    open_language_model(model)  # loading is not timed
    for name, language_model in (("classifier", None), ("with the model", model)):
        started = time.process_time()
        probabilities = held_out_scores(breaks, folds, language_model)
        errors = count_errors(probabilities, breaks["label"].to_numpy())
        click.echo(f"{name:15} {errors}, {time.process_time() - started:.2f} s")


if __name__ == "__main__":
    main()
