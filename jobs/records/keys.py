"""Tell whether a line opens a field."""

import re
from typing import NamedTuple

from tablemill.jobs.records.template import Field, Template

# As in "2、", "1.4 ", "（一）" and "※".
LIST_LABEL = r"(?:[(（]?[\d一二三四五六七八九十]{1,3}(?:\.\d{1,2})*[.．、)）]?|[•·▪■●◆★※*-])?\s*"
# A colon between digits tells the time, and one before slashes is a web address's.
FURTHER_WORDS = r"(?![-\w])(?P<words>[^:：。；;]{0,60})"
COLON = r"(?!(?<=\d):\d\d\b|://)[:：]\s*"
# A key that the template does not know.
ANY_KEY = re.compile(rf"{LIST_LABEL}[^\W\d][\w ]{{0,15}}{COLON}")
BRACKETED = re.compile(r"[(（]\s*([^()（）]+?)\s*[)）]")


class Opening(NamedTuple):
    field: Field
    length: int  # of all that comes before the value
    aside: str | None  # what the further words hold in brackets, which is often a unit


def bare(key: str) -> str:
    """Typesetters space a short key out to the width of the others, as in "项 目 名 称"."""
    return "".join(key.split()).rstrip(":：")


class Keys:
    def __init__(self, template: Template) -> None:
        self._fields = {bare(key): field for field in template.fields for key in field.keys}
        longest_first = sorted(self._fields, key=len, reverse=True)
        keys = "|".join(r"\s*".join(map(re.escape, key)) for key in longest_first)
        start = f"{LIST_LABEL * template.numbered}(?P<key>{keys})"
        self._in_line = re.compile(start + FURTHER_WORDS + COLON)
        alone = rf"{start}\s*(?P<words>(?:{BRACKETED.pattern})?)$"
        self._in_label = re.compile(alone) if template.cell_keys else self._in_line

    def opening(self, text: str, is_label: bool) -> Opening | None:
        """`is_label` says that the line is all of a cell, with one more cell to its right."""
        match = self._in_line.match(text) or (self._in_label.match(text) if is_label else None)
        if not match:
            return None
        aside = BRACKETED.search(match["words"])
        return Opening(self._fields[bare(match["key"])], match.end(), aside[1] if aside else None)
