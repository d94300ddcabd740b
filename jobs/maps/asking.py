"""Let a language model choose the columns. All that it can do is point at a table's headers."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from duckdb import DuckDBPyConnection

from tablemill.jobs.cards.card import Card, Column
from tablemill.jobs.cards.listing import Listed
from tablemill.jobs.cards.text import card_text
from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.chat import Chat
from tablemill.jobs.maps.choosing import Choice, families, family_cards
from tablemill.jobs.names import counted

MAX_QUESTIONS = 20  # a local model takes seconds over each
INSTRUCTIONS = (
    "You are given a description of a table, and a list of wanted fields. For each field, name "
    "the table's column that holds it, in whatever language, or null if no column does. Use no "
    "column twice. Answer with one JSON object, from field to exact column name."
)


class BadAnswerError(Exception):
    pass


def choose_by_model(
    db: DuckDBPyConnection,
    tables: Sequence[Listed],
    wants: Sequence[str],
    chat: Chat,
    warn: Callable[[str], None],
) -> list[Choice]:
    groups = families(tables, wants)
    if unasked := groups[MAX_QUESTIONS:]:
        warn(f"Did not ask about {counted(len(unasked), 'less likely header')}; use --files.")
    choices = []
    for group, card in zip(groups, family_cards(db, groups[:MAX_QUESTIONS]), strict=False):
        question = f"{card_text(card)}\nWanted fields: {json.dumps(wants, ensure_ascii=False)}"
        try:
            answer = chat.ask(INSTRUCTIONS, question, _schema(card, wants))
            choices.append(Choice(group, _columns(answer, card, wants)))
        except BadAnswerError as error:
            warn(f"Ignored the answer for {card.table.table_id} in {card.table.path}: {error}.")
    if not any(choice.columns for choice in choices):
        raise JobError("The model found none of the columns. Try a larger one, or omit --llm.")
    return choices


def _schema(card: Card, wants: Sequence[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {want: {"enum": [*card.table.header, None]} for want in wants},
        "required": wants,
        "additionalProperties": False,
    }


def _columns(answer: str, card: Card, wants: Sequence[str]) -> dict[str, Column]:
    """Not every server keeps to the schema."""
    named = {want: name for want, name in _object_in(answer).items() if name is not None}
    for want, name in named.items():
        if want not in wants:
            raise BadAnswerError(f"{want!r:.80} was not asked for")
        if name not in card.table.header:
            raise BadAnswerError(f"the table has no column {name!r:.80}")
    if len(set(named.values())) < len(named):
        raise BadAnswerError("it uses one column twice")
    columns = {column.name: column for column in card.columns}
    return {want: columns[named[want]] for want in wants if want in named}


def _object_in(answer: str) -> dict[str, Any]:
    """Models put thoughts before their JSON, and fences around it."""
    text = answer.rpartition("</think>")[2]
    try:
        found: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError) as error:
        raise BadAnswerError("it holds no JSON object") from error
    return found
