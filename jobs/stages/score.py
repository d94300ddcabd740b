"""Score a shard's line breaks in one batch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tablemill.models.runtime import Classifier

# The author's own break, a wrap at a space, and a wrap with nothing between.
CLASSES = ("kept", "spaced", "tight")


def score_breaks(breaks: pa.Table, model: Classifier, language_model: Path | None) -> pa.Table:
    probabilities = model(feature_matrix(breaks, model.features))
    return pa.table(dict(zip(CLASSES, probabilities.T, strict=True)))


def feature_matrix(breaks: pa.Table, names: Sequence[str]) -> NDArray[np.float32]:
    """Nulls become NaN, which the model knows as missing."""
    columns = [breaks[name].cast(pa.float32(), safe=False).to_numpy() for name in names]
    return np.stack(columns, axis=1)
