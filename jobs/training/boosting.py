"""Fit gradient-boosted trees, and turn them into ONNX."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import onnxmltools
from numpy.typing import NDArray
from onnxmltools.convert.common.data_types import FloatTensorType

REPEATABLE = {"seed": 0, "deterministic": True, "num_threads": 1, "verbose": -1}


def fit(
    rows: NDArray[np.float32],
    labels: NDArray[Any],
    weights: NDArray[Any],
    features: Sequence[str],
    settings: Mapping[str, Any],
) -> bytes:
    return as_onnx(boost(rows, labels, weights, settings), features)


def boost(
    rows: NDArray[np.float32],
    labels: NDArray[Any],
    weights: NDArray[Any],
    settings: Mapping[str, Any],
    start: Path | None = None,
) -> lightgbm.Booster:
    """`start` is a saved model to add trees to."""
    examples = lightgbm.Dataset(rows, labels, weight=weights)
    return lightgbm.train({**settings, **REPEATABLE}, examples, init_model=start)


def as_onnx(booster: lightgbm.Booster, features: Sequence[str] = ()) -> bytes:
    features = features or booster.feature_name()
    inputs = [("rows", FloatTensorType([None, len(features)]))]
    model = onnxmltools.convert_lightgbm(booster, "trees", inputs, zipmap=False)
    # The label output is declared with a fixed length, which makes every batch log a warning.
    model.graph.output.remove(next(out for out in model.graph.output if out.name == "label"))
    model.metadata_props.add(key="features", value=" ".join(features))
    return bytes(model.SerializeToString())
