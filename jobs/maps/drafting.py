"""Turn the chosen columns into a map, with notes on what is uncertain, and spell it as TOML."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.cards import ListedTable
from tablemill.jobs.maps.definition import ColumnSource, Layout, Map
from tablemill.jobs.maps.headers import ColumnChoice, concept_of
from tablemill.jobs.summary import counted, printable

KEPT_SHARE = 0.6  # of the columns that the best layout has, for another to be drafted too
MAX_LEFT_OUT = 5  # are named
YEAR, MONTH, DAY = r"(?:19|20)\d\d", "(?:1[0-2]|0[1-9])", r"(?:[12]\d|3[01]|0[1-9])"
MONTH_NAME = "(?:January|February|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)"
# How a name or a caption may state its period, the more exact first. A pattern, by its format.
PERIODS = {
    **{f"%Y{s}%m{s}%d": re.escape(s).join([YEAR, MONTH, DAY]) for s in ("-", "_", ".", "")},
    "%d.%m.%Y": rf"{DAY}\.{MONTH}\.{YEAR}",
    "%Y年%m月%d日": rf"{YEAR}年\d\d?月\d\d?日",
    **{f"%Y{s}%m": re.escape(s).join([YEAR, MONTH]) for s in ("-", "_", ".", "")},
    **{f"%m{s}%Y": re.escape(s).join([MONTH, YEAR]) for s in ("-", "_", ".")},
    "%Y年%m月": rf"{YEAR}年\d\d?月",
    "%B %Y": f"{MONTH_NAME} {YEAR}",
}


@dataclass(frozen=True)
class MapDraft:
    map: Map
    notes: list[str]


def draft(choices: Sequence[ColumnChoice], wants: Mapping[str, str | None], files: str) -> MapDraft:
    """Draft a map from the chosen columns.

    `wants` holds each name with its type, if one was asked for.
    """
    choices = sorted(_merged(choices), key=lambda choice: -len(choice.columns))
    if not choices:
        raise JobError(
            f"No table has a column like {', '.join(wants)}. "
            "Use the names that `tablemill cards` shows, or try --llm."
        )
    kept = [c for c in choices if len(c.columns) >= KEPT_SHARE * len(choices[0].columns)]
    types = {want: asked or _type_of(want, kept) for want, asked in wants.items()}
    layouts = [Layout(_sources(choice, types), files=files) for choice in kept]
    notes = [
        f"Layout {n}: {note}"
        for n, (choice, layout) in enumerate(zip(kept, layouts, strict=True), 1)
        for note in _notes(choice, layout, types)
    ]
    return MapDraft(Map(types, layouts), [*notes, *_left_out(choices[len(kept) :])])


def _merged(choices: Sequence[ColumnChoice]) -> list[ColumnChoice]:
    """Merge the headers that differ only in unwanted columns into one layout."""
    merged: dict[tuple[tuple[str, str], ...], ColumnChoice] = {}
    for choice in choices:
        if key := tuple((want, column.name) for want, column in choice.columns.items()):
            first = merged.setdefault(key, ColumnChoice([], choice.columns, choice.doubts))
            first.tables.extend(choice.tables)
    return list(merged.values())


def _type_of(want: str, choices: Sequence[ColumnChoice]) -> str:
    if concept := concept_of(want):
        return concept.type
    seen = Counter(choice.columns[want].type for choice in choices if want in choice.columns)
    del seen["empty"]
    return next(iter(seen)) if len(seen) == 1 else "text"


def _sources(choice: ColumnChoice, types: Mapping[str, str]) -> dict[str, ColumnSource]:
    sources = {}
    for want, type_name in types.items():
        if want in choice.columns:
            sources[want] = ColumnSource((choice.columns[want].name,))
        elif type_name == "date" and (period := _period(choice.tables)):
            sources[want] = period
    return sources


def _period(tables: Sequence[ListedTable]) -> ColumnSource | None:
    """Find a date that most of the tables state outside their cells."""
    texts = {
        "file": [PurePosixPath(table.path).name for table in tables],
        "caption": [table.caption or "" for table in tables],
        "sheet": [table.sheet or "" for table in tables],
    }
    for origin, stated in texts.items():
        for date_format, period in PERIODS.items():
            pattern = rf"(?:^|\D)({period})(?:\D|$)"
            if 2 * sum(bool(re.search(pattern, text)) for text in stated) > len(stated):
                return ColumnSource(origin=origin, pattern=pattern, format=date_format)
    return None


def _notes(choice: ColumnChoice, layout: Layout, types: Mapping[str, str]) -> Iterator[str]:
    yield f"{_described(choice)}."
    if absent := [want for want in types if want not in layout.columns]:
        header = ", ".join(choice.tables[0].header)
        yield f"nothing matches {', '.join(absent)}, which will be NULL. The headers: {header}"
    for want, source in layout.columns.items():
        if not source.headers:
            yield f"{want} is taken from the {source.origin}, as no header matches."
        elif types[want] != "text" and choice.columns[want].type not in (types[want], "empty"):
            yield f"{want}: not all of {source.headers[0]!r} may convert to {types[want]}."
    yield from choice.doubts


def _left_out(choices: Sequence[ColumnChoice]) -> Iterator[str]:
    for choice in choices[:MAX_LEFT_OUT]:
        yield f"Left out, with only {', '.join(choice.columns)}: {_described(choice)}."
    if len(choices) > MAX_LEFT_OUT:
        yield f"Left out too: {counted(len(choices) - MAX_LEFT_OUT, 'other layout')}."


def _described(choice: ColumnChoice) -> str:
    first = choice.tables[0]
    return f"{counted(len(choice.tables), 'table')}, such as {first.table_id} in {first.path}"


def draft_text(draft: MapDraft) -> str:
    return "".join(line + "\n" for line in _lines(draft))


def _lines(draft: MapDraft) -> Iterator[str]:
    yield from (f"# {printable(note)}" for note in draft.notes)
    yield from ("", f"table = {_string(draft.map.table)}", "", "[columns]")
    yield from (f"{_key(name)} = {_string(kind)}" for name, kind in draft.map.types.items())
    for layout in draft.map.layouts:
        yield from ("", "[[layout]]")
        if layout.files != Layout.files:
            yield f"files = {_string(layout.files)}"
        yield from (f"columns.{_key(name)} = {_source(s)}" for name, s in layout.columns.items())


def _source(source: ColumnSource) -> str:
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
