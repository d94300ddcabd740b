"""Choose the columns that hold what the user wants, by how alike their names are."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from tablemill.jobs.maps.cards import Card, ColumnProfile, ListedTable, cards_of
from tablemill.jobs.maps.definition import Layout

WORD = re.compile(r"[一-鿿]|[^\W_一-鿿]+|#")  # Chinese has no spaces, so each character is a word
SCRIPT_RUN = re.compile(
    r"[一-鿿][一-鿿 ]*|[а-я][а-я ]*|[a-zà-ÿ][a-zà-ÿ ]*"
)  # of a bilingual heading
ASIDE = re.compile(r"\(.*?\)|,.*")  # mostly a unit
MIN_SIMILARITY = 0.82  # lets a plural or a slip pass, but not "data" for "date"
MIN_CONTAINED = 3  # bytes: "no" and "cr" say too little inside a longer header
# Scores, by the kind of agreement.
SAME, SAME_STEP, CONTAINED, SIMILAR = 1.0, 0.9, 0.7, 0.65
RANK_STEP = 0.001  # so that the likelier of two synonyms wins

# The concepts whose figures nobody adds up.
PER_ROW = ("price", "rate", "year", "month", "date", "code", "number", "account")

CLOSE_SCORES = 0.05  # a rival this near the chosen header is pointed out


@dataclass(frozen=True)
class Concept:
    type: str
    names: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.names[0]


def concept_of(want: str) -> Concept | None:
    return _vocabulary().get(_words(want))


def money_columns(types: Mapping[str, str | None]) -> dict[str, str]:
    """Find which of a map's columns are the "debit", the "credit" and the signed "amount"."""
    concepts = {name: concept_of(name) for name, kind in types.items() if kind in ("number", None)}
    roles = {concept.name: name for name, concept in reversed(concepts.items()) if concept}
    return {role: roles[role] for role in ("debit", "credit", "amount") if role in roles}


def is_amount(name: str, headers: Iterable[str]) -> bool:
    """Tell whether a column's figures add up, unlike prices or codes. Unknown ones are taken to."""
    names = [name, *(step for header in headers for step in reversed(_readings(header)[1]))]
    words = _words(name).split()
    # "total price" is a total, and "tax rate" a rate.
    names += [word for word in words if concept_of(word) == concept_of("total")] + words[-1:]
    concepts = filter(None, map(concept_of, names))
    return next(
        (c.name not in PER_ROW for c in concepts if c.type == "number" or c.name in PER_ROW), True
    )


@cache
def score(want: str, header: str) -> float:
    """Score how well a header matches a wanted name, from 0 to 1."""
    scores = (_agreement(name, header) - RANK_STEP * n for n, name in enumerate(_names(want)))
    parts = _words(want).split()
    # "opening debit" finds Сальдо на начало/Дебет, word by word.
    if len(parts) > 1 and (weakest := min(score(part, header) for part in parts)):
        return max(weakest * SAME_STEP, *scores)
    return max(0, *scores)


def ranked(want: str, header: Sequence[str]) -> list[tuple[float, str]]:
    """List the headers with any likeness, the best first and then from the left."""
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
    """Return the words of the whole header, each heading on its path, and each script's part."""
    bare = ASIDE.sub("", unicodedata.normalize("NFKC", header))
    steps = [_words(step) for step in bare.split("/")]
    by_script = [run.strip() for step in steps for run in SCRIPT_RUN.findall(step)]
    return _words(header), steps + [
        run for run in by_script if run not in steps and len(by_script) > len(steps)
    ]


@cache
def _words(text: str) -> str:
    return " ".join(WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")))


@cache
def _vocabulary() -> dict[str, Concept]:
    """Load the known concepts by each of their names.

    A name that two share belongs to the first.
    """
    by_type = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    concepts = [
        Concept(type_name, tuple(map(_words, [name, *synonyms.split(",")])))
        for type_name, entries in by_type.items()
        for name, synonyms in entries.items()
    ]
    return {name: concept for concept in reversed(concepts) for name in concept.names}


@dataclass(frozen=True)
class ColumnChoice:
    """The columns chosen for the tables that share one header."""

    tables: list[ListedTable]
    columns: dict[str, ColumnProfile]  # by wanted name
    doubts: tuple[str, ...] = ()
    layout: Layout | None = None  # in place of `columns`, where their names do not say enough


def group_by_header(tables: Iterable[ListedTable], wants: Sequence[str]) -> list[list[ListedTable]]:
    """Group the tables by header, those with the most wanted columns first."""
    groups = defaultdict(list)
    for table in tables:
        groups[tuple(table.header)].append(table)
    return sorted(groups.values(), key=lambda group: (-_count_matches(group, wants), -len(group)))


def group_cards(db: DuckDBPyConnection, groups: Sequence[list[ListedTable]]) -> Iterator[Card]:
    return cards_of(db, [max(group, key=lambda table: table.n_rows) for group in groups])


def choose_by_headers(
    db: DuckDBPyConnection, tables: Sequence[ListedTable], wants: Sequence[str]
) -> list[ColumnChoice]:
    groups = [group for group in group_by_header(tables, wants) if _count_matches(group, wants)]
    pairs = zip(groups, group_cards(db, groups), strict=True)
    return [_choice(group, card, wants) for group, card in pairs]


def _count_matches(group: Sequence[ListedTable], wants: Sequence[str]) -> int:
    return sum(any(score(want, name) for name in group[0].header) for want in wants)


def _choice(group: list[ListedTable], card: Card, wants: Sequence[str]) -> ColumnChoice:
    """Pair wanted names with columns, the best pairs first and no column twice."""
    free = {column.name: column for column in card.columns}
    pairs = [(points, want, name) for want in wants for points, name in ranked(want, list(free))]
    chosen: dict[str, ColumnProfile] = {}
    for _, want, name in sorted(pairs, key=lambda pair: -pair[0]):
        if want not in chosen and name in free and _could_hold(free[name], want):
            chosen[want] = free.pop(name)
    doubts = tuple(
        f"{want}: took {column.name!r}, but {name!r} fits about as well."
        for want, column in chosen.items()
        for points, name in ranked(want, list(free))
        if points >= score(want, column.name) - CLOSE_SCORES
    )
    return ColumnChoice(group, {want: chosen[want] for want in wants if want in chosen}, doubts)


def _could_hold(column: ColumnProfile, want: str) -> bool:
    """Tell whether the column's values could have the wanted type.

    A column of words is no amount, even if it is called "Credit officer".
    """
    concept = concept_of(want)
    if not concept or concept.type == "text" or column.type != "text":
        return True
    return any(character.isdigit() for text in column.examples for character in text)
