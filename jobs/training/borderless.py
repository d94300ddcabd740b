"""Train the borderless models: `python -m tablemill.jobs.training.borderless CORPUS... -o DIR`.

They are trained in the order in which they run, each on what the ones before it really give.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page_tables import find_page_tables
from tablemill.jobs.training.answers import ANSWERS, UNKNOWN
from tablemill.jobs.training.boosting import fit
from tablemill.jobs.training.corpus import read_corpus
from tablemill.jobs.training.pages import generate_page
from tablemill.jobs.training.pages.labelled import LabelledPage
from tablemill.jobs.training.stripped import real_pages
from tablemill.models.runtime import Classifier

COMMON = {"feature_fraction": 0.4, "lambda_l2": 5.0, "min_data_in_leaf": 30, "max_bin": 63}
BINARY = COMMON | {"objective": "binary", "learning_rate": 0.2, "num_leaves": 40}
TERNARY = COMMON | {"objective": "multiclass", "num_class": 3, "learning_rate": 0.12}
SETTINGS: dict[str, dict[str, Any]] = {
    "gaps": BINARY | {"num_iterations": 70},
    "phrases": BINARY | {"num_iterations": 70},
    "members": BINARY | {"num_iterations": 70},
    "rows": TERNARY | {"num_iterations": 100, "num_leaves": 40},
    "verdict": TERNARY | {"num_iterations": 50, "num_leaves": 12},
}
MAX_ROWS_PER_CALL = 100  # or the cells of a few large tables would outweigh every other page
LENIENT_SHARE = 0.3


class NotTrainedYet(Exception):
    pass


class Examiner:
    """A judge that answers with the trained models, and notes what the next one is asked."""

    def __init__(self, trained: dict[str, Classifier], pupil: str) -> None:
        self.trained, self.pupil = trained, pupil
        self.rng = np.random.default_rng(0)
        self.features: list[Array] = []
        self.labels: list[Array] = []

    def study(self, pages: Iterable[LabelledPage]) -> None:
        for self.truth in pages:
            with suppress(NotTrainedYet):
                find_page_tables(self.truth.page, self)

    def __call__(self, model: str, features: Array, about: object) -> Array:
        if model in self.trained:
            chances = self.trained[model](features)
            # Now and then, let doubtful phrases in, so that later models learn to turn them out.
            is_lenient = model == "members" and self.rng.random() < LENIENT_SHARE
            return chances**0.2 if is_lenient else chances
        if model == "verdict" != self.pupil:
            return np.eye(3)[:1]
        labels = ANSWERS[model](self.truth, about)
        known = np.flatnonzero(labels != UNKNOWN)
        for answer in set(labels[known].tolist()):
            chosen = self.rng.permutation(np.flatnonzero(labels == answer))[:MAX_ROWS_PER_CALL]
            self.features.append(features[chosen])
            self.labels.append(labels[chosen])
        if model not in ("rows", "verdict"):
            raise NotTrainedYet
        return np.asarray(np.eye(3)[np.maximum(labels, 0)], np.float32)


def train(real: Sequence[LabelledPage], n_generated: int, output: Path) -> None:
    trained: dict[str, Classifier] = {}
    for stage, (name, settings) in enumerate(SETTINGS.items()):
        # Fresh pages for each model, so that it sees the earlier ones' honest mistakes.
        seeds = range(stage * n_generated, (stage + 1) * n_generated)
        examiner = Examiner(trained, name)
        examiner.study(map(generate_page, seeds))
        examiner.study(real)
        rows, labels = np.concatenate(examiner.features), np.concatenate(examiner.labels)
        features = [f"f{k}" for k in range(rows.shape[1])]
        model = fit(rows, labels, np.ones(len(rows)), features, settings)
        (output / f"{name}.onnx").write_bytes(model)
        trained[name] = Classifier(model)
        right = np.mean(trained[name](rows).argmax(axis=1) == labels)
        click.echo(f"{name}: {np.bincount(labels)} examples, {right:.4f} of them fitted")


@click.command()
@click.argument("corpora", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--pages", default=4000, help="Generated pages for each model.")
@click.option("--fold", type=(int, int), help="K N: leave out every Nth source, from the Kth.")
def main(corpora: Sequence[Path], output: Path, pages: int, fold: tuple[int, int] | None) -> None:
    """Train on generated pages and on CORPORA, folders of NAME.pdf and NAME.json."""
    documents = [document for corpus in corpora for document in read_corpus(corpus)]
    if fold:
        unseen = sorted({document.source for document in documents})[fold[0] :: fold[1]]
        click.echo(f"unseen: {' '.join(d.name for d in documents if d.source in unseen)}")
        documents = [document for document in documents if document.source not in unseen]
    output.mkdir(parents=True, exist_ok=True)
    train([page for document in documents for page in real_pages(document)], pages, output)


if __name__ == "__main__":
    main()
