"""A language model's tokenizer, and which texts it can speak for."""

import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

START_TOKENS = ("[CLS]", "<s>", "<|endoftext|>")
UNKNOWN_TOKENS = ("[UNK]", "<unk>")
# A byte-level tokenizer can spell any script, so spelling proves nothing. A script that the model
# was really trained on holds at least this share of the vocabulary's words.
MIN_SCRIPT_SHARE = 0.25


class Vocabulary:
    def __init__(self, file: Path) -> None:
        tokenizer: Any = Tokenizer.from_str(file.read_text(encoding="utf-8"))
        if hasattr(tokenizer, "compile"):
            tokenizer.padding = tokenizer.truncation = None
            tokenizer = tokenizer.compile()
        else:  # tokenizers before 1.0, which transformers brings into the `export` extra
            tokenizer.no_padding()
            tokenizer.no_truncation()
        self._tokenizer = tokenizer
        ids: dict[str, int] = tokenizer.get_vocab()
        starts = [ids[token] for token in START_TOKENS if token in ids]
        if not starts:
            raise ValueError(f"the tokenizer has none of {', '.join(START_TOKENS)}")
        self._start = starts[0]
        self._unknown = {ids[token] for token in UNKNOWN_TOKENS if token in ids}
        self.last_id = max(ids.values())
        self.scripts = main_scripts([tokenizer.decode([number]) for number in ids.values()])
        if not self.scripts:
            raise ValueError("the tokenizer has no words, or no main script")
        self.sees_newlines = self.encode("a\nb") != self.encode("a b")

    def encode(self, text: str) -> tuple[int, ...]:
        """With a start token, so that the first word is predicted too, and with no end token."""
        return (self._start, *self._tokenizer.encode(text, add_special_tokens=False).ids)

    def covers(self, text: str) -> bool:
        """Does the text have letters, all in the model's own scripts, and no unknown token?"""
        scripts = scripts_of(text)
        is_native = bool(scripts) and scripts <= self.scripts
        return is_native and self._unknown.isdisjoint(self.encode(text))


def scripts_of(text: str) -> set[str]:
    """Such as LATIN, CYRILLIC or CJK: the first word of each letter's Unicode name."""
    return {unicodedata.name(letter, "?").split()[0] for letter in set(text) if letter.isalpha()}


def main_scripts(tokens: list[str]) -> set[str]:
    words = [scripts for token in tokens if (scripts := scripts_of(token))]
    counts = Counter(script for scripts in words for script in scripts)
    return {script for script, count in counts.items() if count >= MIN_SCRIPT_SHARE * len(words)}
