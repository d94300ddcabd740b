"""Run ONNX models: one thread each, and no telemetry."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, when onnxruntime is imported

import onnxruntime

FOLDER = Path(__file__).parent


def open_session(model: Path | bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # idle threads spin
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Classifier:
    """A model that gives each row of features a probability for each class."""

    def __init__(self, model: bytes) -> None:
        self._session = open_session(model)
        self.features: list[str] = (
            self._session.get_modelmeta().custom_metadata_map["features"].split()
        )

    def __call__(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        probabilities: NDArray[np.float32] = self._session.run(["probabilities"], {"rows": rows})[0]
        return probabilities


@cache
def shipped(name: str) -> Classifier:
    return Classifier((FOLDER / f"{name}.onnx").read_bytes())
