"""How well a printed header answers to the name of a wanted column."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

WORD = re.compile(r"[一-鿿]|[^\W_一-鿿]+|#")  # Chinese has no spaces, so each character is a word
ASIDE = re.compile(r"\(.*?\)|,.*")  # mostly a unit
MIN_SIMILARITY = 0.82  # lets a plural or a slip pass, but not "data" for "date"
MIN_CONTAINED = 3  # bytes: "no" and "cr" say too little inside a longer header
# Scores, by the kind of agreement.
SAME, SAME_STEP, CONTAINED, SIMILAR = 1.0, 0.9, 0.7, 0.65
RANK_STEP = 0.001  # so that the likelier of two synonyms wins


@dataclass(frozen=True)
class Concept:
    type: str
    names: tuple[str, ...]


def concept_of(want: str) -> Concept | None:
    return _vocabulary().get(_words(want))


@cache
def score(want: str, header: str) -> float:
    """From 0, for no likeness, to 1."""
    scores = (_agreement(name, header) - RANK_STEP * n for n, name in enumerate(_names(want)))
    parts = _words(want).split()
    # "opening debit" finds Сальдо на начало/Дебет, word by word.
    if len(parts) > 1 and (weakest := min(score(part, header) for part in parts)):
        return max(weakest * SAME_STEP, *scores)
    return max(0, *scores)


def ranked(want: str, header: Sequence[str]) -> list[tuple[float, str]]:
    """The headers with any likeness, the best first and then from the left."""
    scored = [(score(want, name), name) for name in header]
    return sorted((pair for pair in scored if pair[0]), key=lambda pair: -pair[0])


def _names(want: str) -> tuple[str, ...]:
    concept = concept_of(want)
    return (_words(want), *(concept.names if concept else ()))


def _agreement(name: str, header: str) -> float:
    whole, steps = _readings(header)
    if not name:
        return 0
    if name == whole or [name] == steps:
        return SAME
    if name in steps:
        return SAME_STEP
    if len(name.encode()) >= MIN_CONTAINED and f" {name} " in f" {whole} ":
        return CONTAINED + (SAME_STEP - CONTAINED) * len(name) / len(whole)
    return SIMILAR if any(_is_similar(name, step) for step in steps) else 0


def _is_similar(name: str, step: str) -> bool:
    if name[:1] != step[:1] or re.findall(r"\d+", name) != re.findall(r"\d+", step):
        return False  # 2023 is no slip for 2024
    return SequenceMatcher(None, name, step).ratio() >= MIN_SIMILARITY


@cache
def _readings(header: str) -> tuple[str, list[str]]:
    """The whole header, and each heading on its path."""
    bare = ASIDE.sub("", unicodedata.normalize("NFKC", header))
    return _words(header), [_words(step) for step in bare.split("/")]


@cache
def _words(text: str) -> str:
    return " ".join(WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")))


@cache
def _vocabulary() -> dict[str, Concept]:
    """By each of a concept's names. A name that two share belongs to the first."""
    by_type = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    concepts = [
        Concept(type_name, tuple(map(_words, [name, *synonyms.split(",")])))
        for type_name, entries in by_type.items()
        for name, synonyms in entries.items()
    ]
    return {name: concept for concept in reversed(concepts) for name in concept.names}
