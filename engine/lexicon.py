"""Read the words of every language from lexicon.toml, which explains its keys."""

import re
import tomllib
from collections.abc import Iterable
from itertools import chain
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


def pattern(key: str) -> str:
    """Make a regular expression that matches any word or pattern under the key."""
    patterns = (language.get("patterns", {}).get(key, ()) for language in LANGUAGES.values())
    return _either([*map(re.escape, words(key)), *chain.from_iterable(patterns)])


def meanings(key: str) -> dict[str, str]:
    """Map each meaning under the key to a pattern for its words, in the order of first mention."""
    found: dict[str, list[str]] = {}
    for language in LANGUAGES.values():
        for meaning, patterns in language.get(key, {}).items():
            found.setdefault(meaning, []).extend(patterns)
    return {meaning: _either(patterns) for meaning, patterns in found.items()}


def any_of(plain_words: Iterable[str]) -> str:
    """Make a regular expression that matches any of the words."""
    return _either([re.escape(word) for word in plain_words])


def month_numbers(keys: Iterable[str] = ("months", "date_months")) -> dict[str, int]:
    """Map each spelling of a month under the keys to its number, from 1."""
    return {
        spelling: number
        for language in LANGUAGES.values()
        for key in keys
        for number, spellings in enumerate(language.get(key, ()), start=1)
        for spelling in spellings.split()
    }


def _either(choices: list[str]) -> str:
    if not choices:  # an empty pattern would match every text
        raise ValueError("lexicon.toml lacks a key that is in use")
    return f"(?:{'|'.join(choices)})"
