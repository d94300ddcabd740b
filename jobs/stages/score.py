"""Score a shard's line breaks in one batch."""

from pathlib import Path

import numpy as np
import pyarrow as pa


def score_breaks(breaks: pa.Table, language_model: Path | None) -> pa.Table:
    kept = (breaks["spare_in_cell"].to_numpy() > 0).astype(np.float32)
    return pa.table({"kept": kept, "spaced": 1 - kept, "tight": 0 * kept})
