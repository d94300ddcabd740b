"""Read lines of Russian print with the `tesseract` program."""

import os
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tablemill.models.recognition import Line, Recognition, RecognitionError

LANGUAGE = "rus"
# Each page of the picture is one line of dark print.
SETTINGS = ("--psm", "7", "-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1")
MARGIN = 0.4  # of a tall letter's height: the paper that it expects around a line
FULL_CONFIDENCE = 96  # what it gives a clear word that is in its dictionary


class Word(NamedTuple):
    text: str
    left: int  # in pixels from the line's left edge
    right: int
    chance: float

    def spelled(self) -> Recognition:
        """Spread the letters evenly, because Tesseract's own boxes for them overlap."""
        steps = (np.arange(len(self.text)) + 0.5) / len(self.text)
        chances = np.full(len(self.text), self.chance, np.float32)
        return Recognition(self.text, self.left + steps * (self.right - self.left), chances)


def has_russian() -> bool:
    try:
        return LANGUAGE in _run("--list-langs").split()
    except RecognitionError:
        return False


def read_words(lines: Sequence[Line], letter: float) -> list[list[Word]]:
    """Read all the lines in one call, as the pages of a TIFF."""
    import cv2

    margin = int(MARGIN * letter)
    _, tiff = cv2.imencodemulti(".tiff", [255 - np.pad(line, margin) for line in lines])
    table = _run("stdin", "stdout", "-l", LANGUAGE, *SETTINGS, picture=tiff.tobytes())
    words: list[list[Word]] = [[] for _ in lines]
    for row in table.splitlines()[1:]:
        _, page, *_, left, _, width, _, confidence, text = row.split("\t")
        if text := text.strip():
            start, chance = int(left) - margin, min(float(confidence) / FULL_CONFIDENCE, 1)
            words[int(page) - 1].append(Word(text, start, start + int(width), chance))
    return words


def _run(*arguments: str, picture: bytes = b"") -> str:
    """If this process dies, the broken pipe ends the program at its next line."""
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # the other cores are other workers'
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=picture,
            capture_output=True,
            env=environment,
            check=False,
        )
    except OSError as error:
        raise RecognitionError(f"Tesseract did not start: {error.strerror}") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RecognitionError(f"Tesseract ended with status {done.returncode}: {said}")
    return done.stdout.decode()
