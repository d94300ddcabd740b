"""Read the words of every language from lexicon.toml, which explains its keys."""

import re
import tomllib
from pathlib import Path

LANGUAGES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def words(*keys: str, has_spaces: bool | None = None) -> list[str]:
    """List the plain words under the keys, in all languages or those with or without spaces."""
    return [
        word
        for key in keys
        for language in LANGUAGES.values()
        if has_spaces in (None, language.get("has_spaces", True))
        for word in language.get(key, ())
    ]


def pattern(key: str, has_spaces: bool | None = None) -> str:
    """Make a regular expression that matches any word or pattern under the key."""
    choices = [re.escape(word) for word in words(key, has_spaces=has_spaces)]
    for language in LANGUAGES.values():
        choices += language.get("patterns", {}).get(key, ())
    if not choices:  # an empty pattern would match every text
        raise KeyError(f"no language in lexicon.toml has the key {key!r}")
    return f"(?:{'|'.join(choices)})"


def month_numbers() -> dict[str, int]:
    """Map each spelling of a month to its number, from 1."""
    return {
        spelling: number
        for language in LANGUAGES.values()
        for number, spellings in enumerate(language.get("months", ()), start=1)
        for spelling in spellings.split()
    }
