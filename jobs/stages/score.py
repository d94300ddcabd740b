"""Score a shard's line breaks in one batch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tablemill.jobs.errors import JobError
from tablemill.models.language import LanguageModel, LanguageModelError, load_language_model
from tablemill.models.language_breaks import is_unsure, reconsider
from tablemill.models.runtime import Classifier

# The author's own break, a wrap at a space, and a wrap with nothing between.
CLASSES = ("kept", "spaced", "tight")


def score_breaks(breaks: pa.Table, model: Classifier, language_model: Path | None) -> pa.Table:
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
    """Nulls become NaN, which the model knows as missing."""
    columns = [breaks[name].cast(pa.float32(), safe=False).to_numpy() for name in names]
    return np.stack(columns, axis=1)
