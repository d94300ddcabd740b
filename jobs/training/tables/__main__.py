"""Train the table networks: `python -m tablemill.jobs.training.tables --help`.

They first learn from invented pages alone. Copies then go on with the real pages added: one with
all of them, and one for each fold without that fold's sources. A mean of the copies' weights is
shipped, as it errs less than the first copy alone. Or one trained network is adapted to the pages.
"""

import copy
import pickle
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import joblib
import numpy as np
import torch

from tablemill.engine.pdf.page import VERTICAL
from tablemill.engine.pdf.tables.drawing import drawing_of
from tablemill.engine.pdf.tables.finder import may_hold_table
from tablemill.engine.pdf.tables.phrase_features import PHRASE_FEATURE_NAMES
from tablemill.engine.pdf.tables.regions import REGION_OUTPUTS
from tablemill.engine.pdf.tables.slot_features import SLOT_FEATURE_NAMES
from tablemill.engine.pdf.tables.structure import CELL_OUTPUTS
from tablemill.engine.pdf.text.lines import find_lines
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.jobs.training.corpus import N_FOLDS, Document, folds_of, read_corpus
from tablemill.jobs.training.labelling import labelled_pages
from tablemill.jobs.training.pages import LabelledPage, generate_page
from tablemill.jobs.training.tables.examples import Example, page_examples
from tablemill.jobs.training.tables.network import GraphNetwork, as_onnx, fit, load_weights, mean_of
from tablemill.jobs.training.tables.variation import varied

INVENTED = -1  # in place of a fold
FIRST_RATE, LATER_RATE, ADAPTING_RATE = 0.006, 0.004, 0.0005
PROSE_SHARE = 0.1  # kept of the pages that the networks would never be shown
HIDDEN_SHARE = 0.2  # of the pages with column rules, on which a table stands for a closed grid
PAGES_PER_TASK = 1000


class Design(NamedTuple):
    name: str
    features: Sequence[str]
    outputs: Sequence[str]
    width: int = 64
    message: int = 16
    depth: int = 4


DESIGNS = (
    Design("regions", PHRASE_FEATURE_NAMES, REGION_OUTPUTS, depth=5),
    Design("cells", SLOT_FEATURE_NAMES, CELL_OUTPUTS),
)


class Lesson(NamedTuple):
    fold: int
    examples: tuple[list[Example], list[Example]]  # for each design


def examples_of(pages: Iterable[LabelledPage], copies: int, fold: int) -> Lesson:
    """Each page as it is, and varied to make up its copies."""
    rng, lesson = np.random.default_rng(0), Lesson(fold, ([], []))
    for truth in pages:
        n_copies = copies if len(truth.cells) or has_columns(truth) else rng.random() < PROSE_SHARE
        for number in range(n_copies * bool(len(truth.cell_of))):
            is_varied = number > 0 or (copies == 1 and rng.random() < 0.4)
            page = varied(truth, rng) if is_varied else truth
            is_hidden = np.isin(page.cell_of, np.flatnonzero(page.cells["table"] == 0))
            is_hidden &= (
                page.page.shapes["kind"] == VERTICAL
            ).any() and rng.random() < HIDDEN_SHARE
            region, tables = page_examples(page, is_hidden, rng)
            lesson.examples[0].extend([region] if region else [])
            lesson.examples[1].extend(tables)
    return lesson


def has_columns(truth: LabelledPage) -> bool:
    pieces = find_pieces(truth.page.glyphs)
    owners = np.zeros(len(pieces), np.int64)
    lines, order = find_lines(truth.page.glyphs, pieces, owners)
    return may_hold_table(pieces, lines, order, drawing_of(truth.page))


def generated_lesson(seeds: range) -> Lesson:
    return examples_of(map(generate_page, seeds), 1, INVENTED)


def corpus_lesson(documents: list[Document], copies: int, fold: int, cache: Path) -> Lesson:
    return examples_of(
        (page for one in documents for page in cached_pages(one, cache)), copies, fold
    )


def cached_pages(document: Document, cache: Path) -> list[LabelledPage]:
    file = cache / document.pdf.parent.name / f"{document.name}.pkl"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(list(labelled_pages(document))))
    pages: list[LabelledPage] = pickle.loads(file.read_bytes())
    return pages


def train(
    design: Design,
    by_fold: dict[int, list[Example]],
    steps: tuple[int, int],
    output: Path,
    folds: Path | None,
) -> None:
    sample = by_fold[INVENTED][0]
    first = new_network(design, sample)
    fit(first, by_fold[INVENTED], steps[0], FIRST_RATE, reporter(design.name))
    whole, *partial = copies = [copy.deepcopy(first) for _ in range(1 + N_FOLDS)]
    for left_out, network in zip((None, *range(N_FOLDS)), copies, strict=True):
        examples = with_real(by_fold, left_out)
        fit(network, examples, steps[1], LATER_RATE, reporter(f"{design.name} without {left_out}"))
    kept = {folds / str(fold): own for fold, own in enumerate(partial)} if folds else {}
    for folder, network in {output: mean_of([whole, mean_of(partial)]), **kept}.items():
        save(design, network, sample, folder)


def adapt(design: Design, by_fold: dict[int, list[Example]], steps: int, output: Path) -> None:
    """Move the network in `output` a little. A new one would make other mistakes on other pages."""
    sample = by_fold[INVENTED][0]
    first = new_network(design, sample)
    load_weights(first, (output / f"{design.name}.onnx").read_bytes())
    adapted = copy.deepcopy(first)
    fit(adapted, with_real(by_fold), steps, ADAPTING_RATE, reporter(design.name))
    save(design, mean_of([first, adapted]), sample, output)


def new_network(design: Design, sample: Example) -> GraphNetwork:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    return GraphNetwork(sample, design.width, design.message, design.depth)


def with_real(by_fold: dict[int, list[Example]], left_out: int | None = None) -> list[Example]:
    """The real pages, and half of the invented ones, so that the real ones weigh more."""
    real = (own for fold, own in by_fold.items() if fold not in (INVENTED, left_out))
    return by_fold[INVENTED][::2] + [example for own in real for example in own]


def save(design: Design, network: GraphNetwork, sample: Example, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model = as_onnx(network, sample, design.features, design.outputs)
    (folder / f"{design.name}.onnx").write_bytes(model)


def reporter(subject: object) -> Callable[[str], None]:
    return lambda text: click.echo(f"{subject}: {text}")


FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.option("--real", type=(FOLDER, int), multiple=True, help="A corpus, and each page's copies.")
@click.option("--printed", type=FOLDER, multiple=True, help="A corpus of invented documents.")
@click.option("--leave-out", multiple=True, help="The name of a document not to train on.")
@click.option("--generated", default=12_000, help="Pages from the generator.")
@click.option(
    "--steps", type=(int, int), default=(4000, 1800), help="Without and with the real pages."
)
@click.option("--cache", required=True, type=click.Path(path_type=Path), help="For labelled pages.")
@click.option(
    "--folds", type=click.Path(path_type=Path), help="Also write each fold's models here."
)
@click.option(
    "--adapt",
    "adapted",
    type=click.Choice([design.name for design in DESIGNS]),
    help="Only go on training this network of the output folder.",
)
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path))
def main(
    real: Sequence[tuple[Path, int]],
    printed: Sequence[Path],
    leave_out: Sequence[str],
    generated: int,
    steps: tuple[int, int],
    cache: Path,
    folds: Path | None,
    adapted: str | None,
    output: Path,
) -> None:
    """Train on generated pages and on corpora, which are folders of NAME.pdf and NAME.json."""
    seeds = range(generated)
    tasks = [
        joblib.delayed(generated_lesson)(seeds[at : at + PAGES_PER_TASK])
        for at in seeds[::PAGES_PER_TASK]
    ]
    tasks += [
        joblib.delayed(corpus_lesson)(read_corpus(one), 2, INVENTED, cache) for one in printed
    ]
    for folder, copies in real:
        for fold, documents in enumerate(folds_of(read_corpus(folder))):
            click.echo(f"fold {fold} of {folder.name}: {' '.join(one.name for one in documents)}")
            kept = [one for one in documents if one.name not in leave_out]
            tasks.append(joblib.delayed(corpus_lesson)(kept, copies, fold, cache))
    by_design: list[dict[int, list[Example]]] = [{} for _ in DESIGNS]
    for lesson in joblib.Parallel(-1)(tasks):
        for by_fold, examples in zip(by_design, lesson.examples, strict=True):
            by_fold.setdefault(lesson.fold, []).extend(examples)
    joblib.Parallel(-1, max_nbytes=None)(
        joblib.delayed(adapt)(design, by_fold, steps[1], output)
        if adapted
        else joblib.delayed(train)(design, by_fold, steps, output, folds)
        for design, by_fold in zip(DESIGNS, by_design, strict=True)
        if adapted in (None, design.name)
    )


if __name__ == "__main__":
    main()
