"""Open the in-memory DuckDB of a shard, with the macros that its steps call."""

import re
from functools import cache

import duckdb

from tablemill import sql
from tablemill.engine import lexicon

MACROS = (
    "macros/geometry",
    "macros/text",
    "macros/words",
    "macros/numerals",
    "macros/numbers",
    "macros/dates",
    "macros/columns",
    "macros/units",
    "macros/periods",
    "macros/search",
)


def connect_with_macros() -> duckdb.DuckDBPyConnection:
    db = sql.connect()
    own = "".join(map(sql.text, MACROS)).replace("temp macro", "macro")  # for every cursor
    db.execute(f"begin; {lexicon_macros()} {own} commit")
    return db


@cache
def lexicon_macros() -> str:
    """Define each `lexicon_KEY()` that a macro calls, as the pattern for that key.

    `lexicon_KEY_in(text)` is the first of the key's meanings whose words are found in the text.
    """
    months, captions = lexicon.month_numbers(), lexicon.words("caption", has_spaces=True)
    values = {
        "month": lexicon.any_of(lexicon.month_numbers(["months"])),
        "numbering": _any_meaning("numberings"),
        "durations": _any_meaning("durations"),
        "relative_periods": _any_meaning("relative_periods"),
        "month_names": list(months),
        "month_numbers": list(months.values()),
        "spaced_caption": lexicon.any_of(captions),
        "abbreviated_caption": lexicon.any_of(word for word in captions if word.endswith(".")),
        "unspaced_caption": lexicon.any_of(lexicon.words("caption", has_spaces=False)),
    }
    keys = set(re.findall(r"lexicon_([a-z_]+)\(", "".join(map(sql.text, MACROS))))
    return "".join(
        f"create macro lexicon_{key}(text) as {_first_meaning(key.removesuffix('_in'))};"
        if key.endswith("_in")
        else f"create macro lexicon_{key}() as {_literal(values.get(key) or lexicon.pattern(key))};"
        for key in sorted(keys)
    )


def _any_meaning(key: str) -> str:
    return "|".join(lexicon.meanings(key).values())


def _first_meaning(key: str) -> str:
    branches = (
        f"when regexp_matches(text, {_literal(pattern)}) then {_literal(meaning)}"
        for meaning, pattern in lexicon.meanings(key).items()
    )
    return f"case {' '.join(branches)} end"


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return str(duckdb.ConstantExpression(value))
