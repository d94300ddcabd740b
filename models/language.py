"""How natural a text is to a GPT-2, from a folder that holds it in ONNX with its tokenizer."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tablemill.models.language_vocabulary import Vocabulary
from tablemill.models.runtime import open_session

MODEL_FILE, TOKENIZER_FILE = "model.onnx", "tokenizer.json"
MAX_TOKENS = 128  # of one text; the rest is not read
BATCH_TOKENS = 256  # each brings 200 KB of logits back from a vocabulary of 50,000
CACHED_TEXTS = 100_000

Tokens = tuple[int, ...]


class LanguageModelError(Exception):
    """The message says what is wrong with the folder."""


class LanguageModel:
    def __init__(self, folder: Path) -> None:
        self.vocabulary = Vocabulary(folder / TOKENIZER_FILE)
        self._session = open_session(folder / MODEL_FILE)
        self._inputs = {found.name for found in self._session.get_inputs()}
        self._losses: dict[Tokens, float] = {}
        # A trial, so that a model which does not fit its tokenizer fails before any work starts.
        self._logits(np.full((2, 3), self.vocabulary.last_id, np.int64))

    def scores(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """1 / (1 + perplexity / 10) for each text: near 0 for nonsense, and at most 10/11."""
        perplexities = np.exp([loss for loss, _ in self._measure(texts)])
        return np.asarray(1 / (1 + perplexities / 10))

    def log_likelihoods(self, texts: Sequence[str]) -> list[float]:
        return [-loss * n_tokens for loss, n_tokens in self._measure(texts)]

    def _measure(self, texts: Sequence[str]) -> list[tuple[float, int]]:
        """Each text's mean loss, and its number of tokens. An empty text is infinitely unlikely."""
        encoded = [self.vocabulary.encode(text)[:MAX_TOKENS] for text in texts]
        unseen = [ids for ids in dict.fromkeys(encoded) if ids[1:] and ids not in self._losses]
        if unseen and len(self._losses) > CACHED_TEXTS:
            self._losses = {ids: self._losses[ids] for ids in encoded if ids in self._losses}
        for batch in batches_by_length(unseen):
            self._losses.update(zip(batch, self._mean_losses(batch), strict=True))
        return [(self._losses[ids], len(ids) - 1) if ids[1:] else (math.inf, 1) for ids in encoded]

    def _mean_losses(self, batch: Sequence[Tokens]) -> list[float]:
        ids = np.array(batch, np.int64)
        return list(map(cross_entropy, self._logits(ids)[:, :-1], ids[:, 1:]))

    def _logits(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        offered = {
            "input_ids": ids,
            # Other exporters' GPT-2s ask for these too.
            "attention_mask": np.ones_like(ids),
            "position_ids": np.indices(ids.shape, np.int64)[1],
            "token_type_ids": np.zeros_like(ids),
        }
        inputs = {name: values for name, values in offered.items() if name in self._inputs}
        logits: NDArray[np.float32] = self._session.run(["logits"], inputs)[0]
        if logits.shape[:-1] != ids.shape or logits.shape[-1] <= self.vocabulary.last_id:
            raise ValueError("it does not predict each token of its tokenizer")
        return logits


def cross_entropy(logits: NDArray[np.float32], following: NDArray[np.int64]) -> float:
    shifted = logits - logits.max(axis=1, keepdims=True)
    losses = np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(following)), following]
    return float(losses.mean())


def batches_by_length(texts: Iterable[Tokens]) -> Iterator[list[Tokens]]:
    """Only equal lengths share a batch: with no padding, no text changes another's score."""
    by_length = defaultdict(list)
    for ids in texts:
        by_length[len(ids)].append(ids)
    for length, group in by_length.items():
        size = BATCH_TOKENS // length
        yield from (group[start : start + size] for start in range(0, len(group), size))


def load_language_model(folder: Path) -> LanguageModel:
    """Once in each process, and again if the files have changed."""
    if not folder.is_dir():
        raise LanguageModelError("there is no such folder")
    files = [folder / MODEL_FILE, folder / TOKENIZER_FILE]
    if missing := [file.name for file in files if not file.is_file()]:
        raise LanguageModelError(f"it has no {' and no '.join(missing)}")
    return _load(folder.absolute(), *(file.stat().st_mtime_ns for file in files))


@lru_cache(maxsize=1)
def _load(folder: Path, *_versions: int) -> LanguageModel:
    try:
        return LanguageModel(folder)
    except Exception as error:  # the errors of tokenizers and onnxruntime share no narrower class
        raise LanguageModelError(" ".join(str(error).split()).rstrip(".")) from error
