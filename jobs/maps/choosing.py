"""For each header that the tables have, choose the columns that hold what is wanted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from tablemill.jobs.cards.card import Card, Column, cards_of
from tablemill.jobs.cards.listing import Listed
from tablemill.jobs.maps.headers import concept_of, ranked, score

CLOSE_SCORES = 0.05  # a rival this near the chosen header is pointed out


@dataclass(frozen=True)
class Choice:
    """For the tables that share one header."""

    tables: list[Listed]
    columns: dict[str, Column]  # by wanted name
    doubts: tuple[str, ...] = ()


def families(tables: Iterable[Listed], wants: Sequence[str]) -> list[list[Listed]]:
    """The tables grouped by header, the most promising first."""
    groups = defaultdict(list)
    for table in tables:
        groups[tuple(table.header)].append(table)
    return sorted(groups.values(), key=lambda group: (-_promise(group, wants), -len(group)))


def family_cards(db: DuckDBPyConnection, groups: Sequence[list[Listed]]) -> Iterator[Card]:
    return cards_of(db, [max(group, key=lambda table: table.n_rows) for group in groups])


def choose_by_headers(
    db: DuckDBPyConnection, tables: Sequence[Listed], wants: Sequence[str]
) -> list[Choice]:
    groups = [group for group in families(tables, wants) if _promise(group, wants)]
    pairs = zip(groups, family_cards(db, groups), strict=True)
    return [_choice(group, card, wants) for group, card in pairs]


def _promise(group: Sequence[Listed], wants: Sequence[str]) -> int:
    return sum(any(score(want, name) for name in group[0].header) for want in wants)


def _choice(group: list[Listed], card: Card, wants: Sequence[str]) -> Choice:
    """The best pairs first, and no column twice."""
    free = {column.name: column for column in card.columns}
    pairs = [(points, want, name) for want in wants for points, name in ranked(want, list(free))]
    chosen: dict[str, Column] = {}
    for _, want, name in sorted(pairs, key=lambda pair: -pair[0]):
        if want not in chosen and name in free and _could_hold(free[name], want):
            chosen[want] = free.pop(name)
    doubts = tuple(
        f"{want}: took {column.name!r}, but {name!r} fits about as well."
        for want, column in chosen.items()
        for points, name in ranked(want, list(free))
        if points >= score(want, column.name) - CLOSE_SCORES
    )
    return Choice(group, {want: chosen[want] for want in wants if want in chosen}, doubts)


def _could_hold(column: Column, want: str) -> bool:
    """A column of words is no amount, whatever it is called: Credit officer."""
    concept = concept_of(want)
    if not concept or concept.type == "text" or column.type != "text":
        return True
    return any(character.isdigit() for text in column.examples for character in text)
