"""Turn the chosen columns into a map, with notes on what is uncertain, and spell it as TOML."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.cards import ListedTable
from tablemill.jobs.maps.definition import ColumnSource, Layout, Map
from tablemill.jobs.maps.headers import ColumnChoice, concept_of
from tablemill.jobs.maps.matching import takes
from tablemill.jobs.summary import counted, printable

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


def draft(
    choices: Sequence[ColumnChoice],
    wants: Mapping[str, str | None],
    files: str,
    tables: Sequence[ListedTable],
) -> MapDraft:
    """Draft a map from the chosen columns.

    `wants` holds each name with its type, if one was asked for.
    """
    if not (choices := _merged(choices)):
        raise JobError(
            f"No table has a column like {', '.join(wants)}. "
            "Use the names that `tablemill cards` shows, or try --llm."
        )
    types = {want: asked or _type_of(want, choices) for want, asked in wants.items()}
    figures = {want for want, kind in types.items() if kind in ("number", "integer")}
    kept = [c for c in choices if c.layout or figures & c.columns.keys()] or choices
    drafted = [(c, replace(c.layout or Layout(_sources(c, types)), files=files)) for c in kept]
    drafted.sort(key=lambda pair: (-len({*pair[1].cells.values()}), len(pair[0].tables)))
    drafted = list(_told_apart(drafted, tables))
    notes = [
        f"Layout {n}: {note}"
        for n, (choice, layout) in enumerate(drafted, 1)
        for note in _notes(choice, layout, types)
    ]
    left_out = _left_out([choice for choice in choices if choice not in kept])
    return MapDraft(Map(types, [layout for _, layout in drafted]), [*notes, *left_out])


def _merged(choices: Sequence[ColumnChoice]) -> list[ColumnChoice]:
    """Merge the headers that differ only in unwanted columns into one layout."""
    merged: dict[str, ColumnChoice] = {}
    for choice in choices:
        if key := choice.layout or {want: column.name for want, column in choice.columns.items()}:
            merged.setdefault(repr(key), replace(choice, tables=[])).tables.extend(choice.tables)
    return list(merged.values())


def _told_apart(
    drafted: Sequence[tuple[ColumnChoice, Layout]], tables: Sequence[ListedTable]
) -> Iterator[tuple[ColumnChoice, Layout]]:
    """Tie a statement's layout to its files, where it would take a table that reads otherwise."""
    others = {table.table_id: table for table in tables}
    for choice, layout in drafted:
        for table in choice.tables:
            others.pop(table.table_id, None)
        rivals = [table for table in others.values() if choice.layout and takes(layout, table)]
        if not rivals:
            yield choice, layout
            continue
        shared = {table.path for table in rivals}
        places = defaultdict(list)
        for table in choice.tables:
            title = table.banner or table.caption
            places[table.path, title if table.path in shared else None].append(table)
        for (path, caption), own in places.items():
            yield replace(choice, tables=own), replace(layout, files=path, caption=caption or "*")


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
        if source.text:
            yield f"{want} is taken from the key {source.text!r}, as no header matches."
        elif not source.headers:
            yield f"{want} is taken from the {source.origin}, as no header matches."
        elif (
            choice.columns
            and types[want] != "text"
            and choice.columns[want].type not in (types[want], "empty")
        ):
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
        yield from (f"{key} = {text}" for key, text in _settings(layout, Layout(layout.columns)))
        yield from (f"columns.{_key(name)} = {_source(s)}" for name, s in layout.columns.items())


def _settings(given: Layout | ColumnSource, default: object) -> Iterator[tuple[str, str]]:
    for key, value in vars(given).items():
        if value != getattr(default, key):
            yield key, _value(value)


def _source(source: ColumnSource) -> str:
    settings = dict(_settings(source, ColumnSource()))
    if list(settings) == ["headers"]:
        return settings["headers"]
    if source.text:
        return f"{{ {source.origin} = {settings['text']} }}"
    keys = {"headers": "header", "origin": "from"}
    return "{ " + ", ".join(f"{keys.get(k, k)} = {text}" for k, text in settings.items()) + " }"


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return _value(value[0]) if len(value) == 1 else f"[{', '.join(map(_value, value))}]"
    return _string(value) if isinstance(value, str) else json.dumps(value)


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else _string(name)


def _string(text: str) -> str:
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"  # a pattern reads better without doubled backslashes
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
