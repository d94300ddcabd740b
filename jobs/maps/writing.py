"""A draft as a TOML file for a person to edit."""

import json
import re
from collections.abc import Iterator

from tablemill.jobs.maps.drafting import Draft
from tablemill.jobs.maps.records import Layout, Source
from tablemill.jobs.names import printable


def draft_text(draft: Draft) -> str:
    return "".join(line + "\n" for line in _lines(draft))


def _lines(draft: Draft) -> Iterator[str]:
    yield from (f"# {printable(note)}" for note in draft.notes)
    yield from ("", f"table = {_string(draft.map.table)}", "", "[columns]")
    yield from (f"{_key(name)} = {_string(kind)}" for name, kind in draft.map.types.items())
    for layout in draft.map.layouts:
        yield from ("", "[[layout]]")
        if layout.files != Layout.files:
            yield f"files = {_string(layout.files)}"
        yield from (f"columns.{_key(name)} = {_source(s)}" for name, s in layout.columns.items())


def _source(source: Source) -> str:
    if source.headers:
        return _string(source.headers[0])
    keys = {"from": source.origin, "pattern": source.pattern, "format": source.format}
    return "{ " + ", ".join(f"{key} = {_string(text)}" for key, text in keys.items() if text) + " }"


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else _string(name)


def _string(text: str) -> str:
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"  # a pattern reads better without doubled backslashes
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
