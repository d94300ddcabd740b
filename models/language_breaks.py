"""Ask a language model about the line breaks that the classifier is unsure of."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablemill.models.language import LanguageModel
from tablemill.models.language_vocabulary import Vocabulary

SURE = 0.9  # the probability from which the classifier is not questioned
WORDS_BEFORE, WORDS_AFTER = 6, 3  # read around a break; time grows with each
CHARACTERS_BEFORE, CHARACTERS_AFTER = 40, 20  # the same, for scripts without spaces

# Joining raises the score of almost any two lines; only a gain above these speaks for a wrap.
USUAL_GAIN = {"\n": 2.0, "，": 1.2}
MAX_WRAP_SHIFT = 2.0  # in log odds: less than SURE's, so that words never overrule clear geometry
SPACING_WEIGHT = 0.25  # of the log-likelihood ratio, which is far too confident on its own
MAX_SPACING_SHIFT = 8.0  # in log odds


class Readings(NamedTuple):
    """The text around a break, in the order of the classifier's classes."""

    kept: str
    spaced: str
    tight: str


def is_unsure(probabilities: NDArray[np.float32]) -> NDArray[np.bool_]:
    return np.asarray(probabilities.max(axis=1) < SURE)


def reconsider(
    model: LanguageModel, probabilities: NDArray[np.float32], lines: Sequence[tuple[str, str]]
) -> NDArray[np.float32]:
    """New probabilities for each pair of lines, or the same where the model cannot judge."""
    found = (readings_of(before, after, model.vocabulary) for before, after in lines)
    asked = {row: readings for row, readings in enumerate(found) if readings}
    model.scores([text for readings in asked.values() for text in readings])  # batches, and caches
    result = probabilities.copy()
    for row, readings in asked.items():
        result[row] = shifted(probabilities[row], *shifts(model, readings))
    return result


def readings_of(before: str, after: str, vocabulary: Vocabulary) -> Readings | None:
    before = " ".join(before.split()[-WORDS_BEFORE:])[-CHARACTERS_BEFORE:]
    after = " ".join(after.split()[:WORDS_AFTER])[:CHARACTERS_AFTER]
    if not (vocabulary.covers(before) and vocabulary.covers(after)):
        return None
    parting = parting_for(vocabulary)
    if parting != "\n" and not (before[-1] + after[0]).isalnum():
        return None  # a comma beside other punctuation would lose whatever the author meant
    return Readings(before + parting + after, f"{before} {after}", before + after)


def parting_for(vocabulary: Vocabulary) -> str:
    """WordPiece drops newlines, so there a comma stands for the author's break."""
    return "\n" if vocabulary.sees_newlines else "，"


def shifts(model: LanguageModel, readings: Readings) -> tuple[float, float]:
    """How far the words move the log odds of a wrap, and of that wrap having no space."""
    kept, spaced, tight = model.scores(readings)
    # The two spellings have unlike numbers of tokens, so a mean per token would mislead.
    as_spaced, as_tight = model.log_likelihoods([readings.spaced, readings.tight])
    gain = (tight if as_tight > as_spaced else spaced) / kept
    wrap = math.log(gain / USUAL_GAIN[parting_for(model.vocabulary)])
    spacing = SPACING_WEIGHT * (as_tight - as_spaced)
    return within(wrap, MAX_WRAP_SHIFT), within(spacing, MAX_SPACING_SHIFT)


def within(shift: float, limit: float) -> float:
    return max(-limit, min(shift, limit))


def shifted(probabilities: NDArray[np.float32], wrap: float, spacing: float) -> list[float]:
    kept, spaced, tight = probabilities.tolist()
    wraps = (spaced + tight) * math.exp(wrap)
    wraps /= wraps + kept
    tight *= math.exp(spacing)
    tight /= tight + spaced
    return [1 - wraps, wraps * (1 - tight), wraps * tight]
