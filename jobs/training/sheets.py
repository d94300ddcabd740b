"""Train the models that cut sheets into blocks, from nothing or on top of the shipped one."""

from collections import Counter
from collections.abc import Iterator, Sequence

import lightgbm
import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets import ranges
from tablemill.engine.sheets.blocks import cut, propose
from tablemill.engine.sheets.links import find_links
from tablemill.engine.sheets.surroundings import survey
from tablemill.jobs.errors import JobError
from tablemill.jobs.training.boosting import as_onnx, boost
from tablemill.jobs.training.labelled_sheets import OUTSIDE, LabelledSheet, within
from tablemill.models.runtime import FOLDER, Classifier

SHIPPED_TREES = FOLDER / "sheets/links.txt"
COMMON = {"objective": "binary", "learning_rate": 0.12}
LINKS = COMMON | {
    "num_iterations": 120,
    "num_leaves": 48,
    "extra_trees": True,  # random thresholds carry over better to other templates
    "feature_fraction": 0.3,
    "min_data_in_leaf": 30,
    "lambda_l2": 5,
}
MORE_LINKS = LINKS | {
    "num_iterations": 60,
    "extra_trees": False,
    "min_data_in_leaf": 3,
    "lambda_l2": 0.5,
    "learning_rate": 0.2,
}
BLOCKS = COMMON | {
    "num_iterations": 60,
    "num_leaves": 6,
    "feature_fraction": 0.6,
    "min_data_in_leaf": 8,
    "lambda_l2": 2,
}
MAX_LOOKS = 300  # of each sort from one sheet
CUT_WEIGHT = 3.0  # links between blocks are one in thirty
MIN_OVERLAP = 0.5  # of a proposed range with a true table
N_FOLDS = 5


def link_examples(labelled: LabelledSheet) -> tuple[Array, Array]:
    """Distinct links. Those at a table's rim or across a gap are sampled apart from its inside."""
    sheet, around, owners = labelled.sheet, survey(labelled.sheet), labelled.owners()
    ends, looks, features = find_links(sheet, around)
    first, second = owners[ends.T]
    is_joined = (first == second) & (first != OUTSIDE)
    rows, lines = sheet.rows[ends.T], around.lines[ends.T]
    is_odd = (np.diff(around.starts)[lines].min(axis=0) < 3) | (rows[1] - rows[0] > 1)
    is_odd |= (around.headings[lines] > 0).any(axis=0) | (np.diff(sheet.cols[ends])[:, 0] > 1)
    rng = np.random.default_rng(0)
    sorts = (~is_joined, is_joined & is_odd, is_joined & ~is_odd)
    chosen = [rng.permutation(np.unique(looks[sort]))[:MAX_LOOKS] for sort in sorts]
    labels = np.repeat([0, 1, 1], [len(sample) for sample in chosen])
    return features[np.concatenate(chosen)], labels


def train_links(sheets: Sequence[LabelledSheet], from_shipped: bool) -> lightgbm.Booster:
    rows, labels = zip(*map(link_examples, sheets), strict=True)
    sizes = Counter(labelled.group for labelled in sheets)
    weights = np.repeat(
        [sizes[labelled.group] ** -0.5 for labelled in sheets], list(map(len, labels))
    )
    weights *= np.where(np.concatenate(labels), 1, CUT_WEIGHT)
    settings, start = (MORE_LINKS, SHIPPED_TREES) if from_shipped else (LINKS, None)
    return boost(
        np.concatenate(rows), np.concatenate(labels), weights / weights.mean(), settings, start
    )


def block_examples(labelled: LabelledSheet, link_model: Classifier) -> tuple[Array, list[bool]]:
    sheet = labelled.sheet
    around, proposed = propose(sheet, link_model)
    truths = [within(sheet, table) for table in labelled.tables]
    labels = [
        any((found & true).sum() >= MIN_OVERLAP * (found | true).sum() for true in truths)
        for found in (within(sheet, own) for own in proposed.tolist())
    ]
    return ranges.describe_ranges(sheet, around, proposed), labels


def train_blocks(examples: Sequence[tuple[Array, list[bool]]]) -> bytes:
    rows, labels = (np.concatenate(column) for column in zip(*examples, strict=True))
    return as_onnx(boost(rows, labels, np.ones(len(rows)), BLOCKS))


class Folds:
    """Link models that have each missed some groups, so that the block model sees real mistakes."""

    def __init__(self, sheets: Sequence[LabelledSheet]) -> None:
        self.sheets, self.fold_of, loads = sheets, {}, [0] * N_FOLDS
        for group, size in Counter(labelled.group for labelled in sheets).most_common():
            self.fold_of[group] = loads.index(min(loads))
            loads[self.fold_of[group]] += size
        self.link_models = [
            Classifier(as_onnx(train_links([sheets[i] for i in self.others(fold)], False)))
            for fold in range(N_FOLDS)
        ]
        self.block_examples = [
            block_examples(one, self.link_models[self.fold_of[one.group]]) for one in sheets
        ]

    def others(self, fold: int) -> list[int]:
        return [i for i, labelled in enumerate(self.sheets) if self.fold_of[labelled.group] != fold]

    def predictions(self) -> Iterator[dict[str, object]]:
        """Each sheet's tables, the largest first, by models that have not seen its group."""
        block_models = [
            Classifier(train_blocks([self.block_examples[i] for i in self.others(fold)]))
            for fold in range(N_FOLDS)
        ]
        for file, group, sheet, _ in self.sheets:
            blocks = cut(
                sheet, self.link_models[self.fold_of[group]], block_models[self.fold_of[group]]
            )
            tables = [list(block[1:5]) for block in blocks if block.kind == "table"]
            yield {
                "file": file,
                "tables": sorted(tables, key=lambda own: -within(sheet, own).sum()),
            }


def continued(sheets: Sequence[LabelledSheet]) -> bytes:
    return as_onnx(train_links(sheets, True))


def from_nothing(
    sheets: Sequence[LabelledSheet],
) -> tuple[dict[str, bytes], list[dict[str, object]]]:
    """The files of models/sheets, and the cross-validated predictions."""
    if len({labelled.group for labelled in sheets}) < N_FOLDS:
        raise JobError(f"Training from nothing needs sheets of at least {N_FOLDS} groups.")
    trees, folds = train_links(sheets, False), Folds(sheets)
    files = {
        "links.txt": trees.model_to_string().encode(),
        "links.onnx": as_onnx(trees),
        "blocks.onnx": train_blocks(folds.block_examples),
    }
    return files, list(folds.predictions())
