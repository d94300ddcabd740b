"""Recognise a template's keys, and other labels, in a line of text."""

import re
from enum import IntEnum
from typing import NamedTuple

from tablemill.jobs.records.template import Field, Template, bare_key

# As in "2、", "1.4 ", "（一）" and "※".
LIST_LABEL = r"(?:[(（]?[\d一二三四五六七八九十]{1,3}(?:\.\d{1,2})*[.．、)）]?|[•·▪■●◆★※*-])?\s*"
# A colon between digits tells the time, and one before slashes is a web address's.
COLON = r"(?!(?<=\d):\d\d\b|://)[:：]\s*"
BRACKETED = re.compile(r"[(（]\s*([^()（）]+?)\s*[)）]")
# What may follow a key and leave it the same label, as in "Sum (EUR)" and "Invoice no.".
TRIMMINGS = re.compile(rf"(?:{BRACKETED.pattern}|[\s.#№*])*")
ANY_LABEL = re.compile(
    rf"{LIST_LABEL}(?P<label>[^\W\d](?:[\w ]{{0,15}}|[\w./'-]{{0,15}}(?: [\w./#№%()'-]+){{0,3}} ?))"
    + COLON
)
AFTER_KEY_WITH_COLON = re.compile(rf"(?![-\w])(?P<words>[^:：。；;]{{0,60}}){COLON}")
AFTER_KEY_ALONE = re.compile(rf"(?P<words>(?: [^\W\d]+){{0,2}}{TRIMMINGS.pattern})$")
BEFORE_VALUE = re.compile(r"\s*[.#№]\s*|\s+|(?<=[#№])")
# A code or an amount, such as "INV-7" or "USD 1 200.50", and a date with its month in words.
FIGURE = re.compile(r"(?:[A-Z]{3} |[^\w\s] )?\S*\d(?:[\d ,.]*\d)?\S*(?<![.,;])(?: \S{1,4})?$")
DATE_IN_WORDS = re.compile(r"(?:\S+ ){2}\d{4}(?: \S{1,4})?$")
WORD_START = re.compile(r"(?<=[\s，；])\w")
ENDS_IN_FIGURE = re.compile(r"\d[\s,;|·•]+$")


class Fit(IntEnum):
    """How a label fits a key, from best to worst."""

    EXACT = 0  # with a colon
    BESIDE = 1  # without a colon, and before its value
    ABOVE = 2  # without a colon, and over its value, as a column's heading is too
    LONGER = 3  # with further words
    LONGER_BESIDE = 4  # with further words, and without a colon


class KeyMatch(NamedTuple):
    field: Field
    length: int  # of all that comes before the value
    aside: str | None  # what the further words hold in brackets, which is often a unit
    fit: Fit
    label: str  # as printed, less its case and spacing


def opens_with_label(text: str) -> bool:
    """Tell whether a line starts with any "Label:". One in lower case goes on with a sentence."""
    match = ANY_LABEL.match(text)
    return bool(match and not match["label"][0].islower())


class KeyMatcher:
    def __init__(self, template: Template) -> None:
        keys = [(bare_key(key), field) for field in template.fields for key in field.keys]
        self._keys = sorted(keys, key=lambda pair: -len(pair[0]))
        self._fields = dict(keys)  # as spelled, since two keys may differ in case alone
        spelled = "|".join("(" + r"\s*".join(map(re.escape, key)) + ")" for key, _ in self._keys)
        self._key = re.compile(rf"{LIST_LABEL * template.numbered}(?i:{spelled})(?![^\W\d]|-)")

    def key_match(self, text: str, first_run: int = 0) -> KeyMatch | None:
        """Match the key that opens a line, if one does.

        `first_run` is the number of characters before the line's type changes, as from bold.
        """
        if not (match := self._key.match(text)) or not match.lastindex:
            return None
        key, field = self._keys[match.lastindex - 1]
        printed, end = match[match.lastindex], match.end()
        field = self._fields.get(bare_key(printed), field)
        is_mid_sentence = printed[0].islower() and not key[0].islower()
        rest = AFTER_KEY_WITH_COLON.match(text, end)
        if rest and TRIMMINGS.fullmatch(rest["words"]):
            return _key_match(field, printed, rest, Fit.EXACT)
        if is_mid_sentence:
            return None
        if rest:
            return _key_match(field, printed, rest, Fit.LONGER)
        if (gap := BEFORE_VALUE.match(text, end)) and (value := text[gap.end() :]):
            is_set_apart = end <= first_run <= gap.end() and not value[0].islower()
            is_date = field.type == "date" and DATE_IN_WORDS.match(value)
            if is_set_apart or is_date or FIGURE.match(value):
                return KeyMatch(field, gap.end(), None, Fit.BESIDE, bare_key(printed).casefold())
        if rest := AFTER_KEY_ALONE.match(text, end):
            is_exact = TRIMMINGS.fullmatch(rest["words"])
            return _key_match(field, printed, rest, Fit.BESIDE if is_exact else Fit.LONGER_BESIDE)
        return None

    def next_label(self, text: str) -> int | None:
        """Find where a second label starts, in a line that opens with one."""
        if text.count(":") + text.count("：") < 2:
            return None
        own = self.key_match(text)
        if own and own.field.terminal:
            return None
        if not own and not opens_with_label(text):
            return None
        value_start = text.replace("：", ":").index(":") + 1
        for word in WORD_START.finditer(text, value_start):
            at = word.start()
            found = None if word[0].islower() else self.key_match(text[at:])
            if found and found.fit is Fit.EXACT:
                return at
            if (
                ENDS_IN_FIGURE.search(text, 0, at)
                and word[0].isupper()
                and ANY_LABEL.match(text, at)
            ):
                return at
        return None


def _key_match(field: Field, printed: str, rest: re.Match[str], fit: Fit) -> KeyMatch:
    aside = BRACKETED.search(rest["words"])
    label = bare_key(printed + rest["words"]).casefold()
    return KeyMatch(field, rest.end(), aside[1] if aside else None, fit, label)
