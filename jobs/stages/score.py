"""The score stage decides whether each line break in a cell is a wrap or the author's own.

A cell may go on overleaf, so the stage first finds the cells that face each other across a page
break. The link stage takes the scores of those breaks as evidence.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tablemill.jobs.errors import JobError
from tablemill.jobs.stages.steps import Prediction, Step
from tablemill.models.language import LanguageModel, LanguageModelError, load_language_model
from tablemill.models.language_breaks import is_unsure, reconsider
from tablemill.models.runtime import Classifier, shipped

STEPS_BEFORE_MODEL = (
    # The cells, and the fragments that may be parts of tables.
    "score/printed_cells",
    "score/furniture",
    "score/text_extents",
    "score/parts",
    "score/body_lines",
    # The parts and the cells that face each other across a page break.
    "score/overflow_pages",
    "score/link_candidates",
    "score/part_rows",
    "score/part_headers",
    "score/plain_repeats",
    "score/repeated_headers",
    "score/matched_candidates",
    "score/facing_cells",
    # The model's features.
    "score/line_breaks",
)

# The author's own break, a wrap at a space, and a wrap with nothing between.
CLASSES = ("kept", "spaced", "tight")


def joining_steps(language_model: Path | None) -> tuple[Step, ...]:
    """List the steps that lead from `line_breaks` to `line_joins`."""
    score = partial(score_breaks, model=shipped("line_breaks"), language_model=language_model)
    return Prediction("break_scores", "line_breaks", score), "score/line_joins"


def score_breaks(breaks: pa.Table, model: Classifier, language_model: Path | None) -> pa.Table:
    """Give each break its probability of each of the `CLASSES`, in one batch."""
    probabilities = model(feature_matrix(breaks, model.features))
    if language_model:
        unsure = is_unsure(probabilities)
        asked = breaks.filter(unsure).select(["text_before", "text_after"]).to_pylist()
        lines = [(row["text_before"], row["text_after"]) for row in asked]
        judge = open_language_model(language_model)
        probabilities[unsure] = reconsider(judge, probabilities[unsure], lines)
    return pa.table(dict(zip(CLASSES, probabilities.T, strict=True)))


def open_language_model(folder: Path) -> LanguageModel:
    try:
        return load_language_model(folder)
    except LanguageModelError as error:
        raise JobError(
            f"{folder} is not a usable language model: {error}. "
            "Make one with `tablemill model export NAME_OR_FOLDER -o DIR`."
        ) from error


def feature_matrix(breaks: pa.Table, names: Sequence[str]) -> NDArray[np.float32]:
    """Stack the named columns. Nulls become NaN, which the model takes as missing."""
    columns = [breaks[name].cast(pa.float32(), safe=False).to_numpy() for name in names]
    return np.stack(columns, axis=1)
