"""Read lines of print with a PP-OCR recognition model."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablemill.models.runtime import open_session

INSTALLED = "PP-OCRv6_rec_small.onnx"
HEIGHT = 48  # pixels, of the strips that these models take
STRIDE = 8  # of the model, along a strip
MARGIN = 0.2  # of a line's height: the paper that the model expects around it
BLANK = 0  # the class between characters; the last one is a space

Line = NDArray[np.uint8]


class RecognitionError(Exception):
    """The message gives the cause and the remedy."""


class Recognition(NamedTuple):
    text: str
    middles: NDArray[np.float64]  # of its characters, in pixels from the line's left edge
    chances: NDArray[np.float32]


# Reads lines of print, each cut close to its ink, given the height of the page's tall letters.
# A line holds darkness, so its paper is 0.
Recogniser = Callable[[Sequence[Line], float], list[Recognition]]


class PaddleRecogniser:
    def __init__(self, model: Path) -> None:
        from tablemill.models.quantising import quantised

        # Other models are run as they are: what bytes would cost them has not been measured.
        graph = quantised(model) if model.name == INSTALLED else model
        self._session = open_session(graph, plans_memory=False)
        self._input = self._session.get_inputs()[0].name
        listed = self._session.get_modelmeta().custom_metadata_map.get("character")
        listed = listed or only_file(model.parent, "*.txt").read_text("utf-8-sig")
        self._alphabet = ["", *(line[:1] or " " for line in listed.rstrip("\n").split("\n")), " "]
        if self._chances(np.zeros((HEIGHT, HEIGHT), np.uint8)).shape[1] != len(self._alphabet):
            raise ValueError("its list of characters is another model's")

    def __call__(self, lines: Sequence[Line], letter: float) -> list[Recognition]:
        # One by one. In a batch, a line's scales and padding would depend on the other lines.
        return [self._read(line, letter) for line in lines]

    def _read(self, line: Line, letter: float) -> Recognition:
        import cv2

        side = int(max(len(line), letter) * MARGIN) + 1
        top = side + int(max(letter - len(line), 0) / 2)
        padded = np.pad(line, ((top, top), (2 * side, 2 * side)))
        steps = max(round(HEIGHT * padded.shape[1] / padded.shape[0] / STRIDE), 4)
        chances = self._chances(cv2.resize(padded, (steps * STRIDE, HEIGHT)))
        best = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        middles = (starts + np.append(starts[1:], len(best))) / 2 / len(best)
        peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
        is_shown = best[starts] != BLANK
        text = "".join(self._alphabet[index] for index in best[starts])
        return Recognition(text, middles[is_shown] * padded.shape[1] - 2 * side, peaks[is_shown])

    def _chances(self, strip: NDArray[Any]) -> NDArray[np.float32]:
        planes = np.tile(1 - strip.astype(np.float32) / 127.5, (1, 3, 1, 1))
        chances: NDArray[np.float32] = self._session.run(None, {self._input: planes})[0][0]
        return chances


def find_model(folder: Path | None) -> Path:
    """The model in `folder`, or the one in rapidocr's wheel. Neither is loaded."""
    rapidocr = find_spec("rapidocr")
    if not (rapidocr and rapidocr.origin and find_spec("cv2") and find_spec("onnx")):
        raise RecognitionError("Reading scans needs an extra: pip install 'tablemill[ocr]'")
    if folder:
        return only_file(folder, "*.onnx")
    return only_file(Path(rapidocr.origin).with_name("models"), INSTALLED)


def load_recogniser(model: Path) -> Recogniser:
    """Load a model once, and again if it or its list of characters is replaced."""
    files = [model, *sorted(model.parent.glob("*.txt"))]
    return _loaded(model, tuple(file.stat().st_mtime_ns for file in files))


@lru_cache(maxsize=2)  # the installed model, and the user's own
def _loaded(model: Path, _modified: tuple[int, ...]) -> Recogniser:
    try:
        return PaddleRecogniser(model)
    except (RecognitionError, MemoryError):
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise RecognitionError(
            f"{model} is not a text recognition model ({error}). Use a PP-OCR one, in ONNX."
        ) from error


def only_file(folder: Path, pattern: str) -> Path:
    files = list(folder.glob(pattern))
    if len(files) != 1:
        raise RecognitionError(
            f"{folder} has {len(files)} files named {pattern}. It must have one: see docs/scans.md."
        )
    return files[0]
