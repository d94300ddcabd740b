"""Run ONNX models: one thread each, and no telemetry."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, when onnxruntime is imported

import onnxruntime

FOLDER = Path(__file__).parent


def open_session(model: Path | bytes, plans_memory: bool = True) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # idle threads spin
    options.enable_mem_pattern = plans_memory  # anew for each shape of input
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


class Graph(NamedTuple):
    """A network's input. Each array has a row for each node."""

    features: NDArray[np.float32]
    neighbours: NDArray[np.int64]  # other nodes, or -1
    groups: NDArray[np.int64]  # two groups that the node is in, each numbered from 0


class Network:
    """A model that gives each node of a graph the log odds of several things."""

    def __init__(self, model: bytes) -> None:
        self._session = open_session(model)
        described = self._session.get_modelmeta().custom_metadata_map
        self.features, self.outputs = described["features"].split(), described["outputs"].split()

    def __call__(self, graph: Graph) -> NDArray[np.float32]:
        odds: NDArray[np.float32] = self._session.run(None, graph._asdict())[0]
        return odds


@cache
def shipped_network(name: str) -> Network:
    return Network((FOLDER / f"{name}.onnx").read_bytes())
