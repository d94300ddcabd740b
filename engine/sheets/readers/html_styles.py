"""Tell which elements an HTML page hides."""

import re
from collections.abc import Mapping
from functools import lru_cache

COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
CLASS_SELECTOR = re.compile(r"(\w*)\.([\w-]+)")
HIDING = re.compile(r"(?<![\w-])(?:display\s*:\s*([\w-]+)|mso-hide\s*:\s*all)", re.IGNORECASE)


class Styles:
    """Knows the classes that hide an element, by rules such as `.a` and `tr.a`."""

    def __init__(self) -> None:
        self._rules: list[tuple[str, str, bool]] = []  # a tag or none, a class, and if it hides

    def read(self, css: str) -> None:
        depth, before = 0, ""
        for text, brace in re.findall(r"([^{}]*)([{}]|$)", COMMENT.sub("", css)):
            # A nested rule holds only sometimes, as under `@media print`.
            if brace == "}" and depth == 1 and (hides := _hides(text)) is not None:
                selectors = map(str.strip, before.rpartition(";")[2].split(","))
                named = filter(None, map(CLASS_SELECTOR.fullmatch, selectors))
                self._rules += [(found[1].lower(), found[2], hides) for found in named]
            depth, before = max(depth + (1 if brace == "{" else -1), 0), text

    def hide(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if (inline := _hides(attributes.get("style") or "")) is not None:
            return inline
        for own_tag, name, hides in reversed(self._rules):
            if own_tag in ("", tag) and name in (attributes.get("class") or "").split():
                return hides
        return "hidden" in attributes


@lru_cache(maxsize=256)
def _hides(declarations: str) -> bool | None:
    """Return None if the declarations do not say."""
    displays = HIDING.findall(declarations)  # an empty one is `mso-hide`
    return ("" in displays or displays[-1].lower() == "none") if displays else None
