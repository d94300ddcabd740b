"""A map and the tables that it matches, as SQL that reads the catalog and fills `output`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tablemill import sql
from tablemill.jobs.maps.fields import Field
from tablemill.jobs.maps.matching import Match, Matching
from tablemill.jobs.maps.records import SOURCE_COLUMNS, SQL_TYPES, Layout, Map
from tablemill.jobs.store.paths import literal, quoted

SECTION = "last_value(title ignore nulls) over above"


def compile_map(the_map: Map, matching: Matching) -> str:
    # Not one union, whose planning takes time by the square of its parts.
    first, *others = _queries(the_map, matching)
    staging = f"create temp table staged as (\n{first});\n\n"
    staging += "".join(f"insert into staged by name (\n{query});\n\n" for query in others)
    outputs = sql.text("maps/outputs").format(
        table=quoted(the_map.table),
        columns=", ".join(
            f"value_{n} as {quoted(name)}" for n, name in enumerate(the_map.types, 1)
        ),
        sources=", ".join(SOURCE_COLUMNS),
    )
    if misses := [_tuple(miss.path, miss.table_id, miss.reason) for miss in matching.misses]:
        outputs += (
            f"insert into output.unmatched values\n        {_lines(f'({m})' for m in misses)};\n"
        )
    return staging + outputs


def _queries(the_map: Map, matching: Matching) -> Iterator[str]:
    """Layouts that differ only in their headers and conditions share one, and its scan."""
    shared: dict[tuple[tuple[str, str], ...], list[Match]] = defaultdict(list)
    for layout, matches in zip(the_map.layouts, matching.by_layout, strict=True):
        if matches:
            shared[tuple(_expressions(the_map, layout).items())] += matches
    for expressions, matches in shared.items():
        matched = _lines(_matched_row(match, the_map) for match in matches)
        yield sql.text("maps/layout").format(matched=matched, **dict(expressions))


def _expressions(the_map: Map, layout: Layout) -> dict[str, str]:
    every = [Field(n, *column, layout) for n, column in enumerate(the_map.types.items(), 1)]
    fields = [field for field in every if field.name in layout.columns]
    in_cells = [field for field in fields if field.source.headers]
    needs_section = any(field.source.origin == "section" for field in fields)
    return {
        "cells": _lines(field.gathering() for field in in_cells),
        "section": SECTION if needs_section else "null",
        "skipped_kinds": _tuple("header", *layout.skip_kinds),
        "is_empty": " and ".join(f"{field.own_cell} is null" for field in in_cells),
        "filled": _lines(field.filling() for field in in_cells),
        "values": _lines(field.conversion() for field in fields),
        "skipped": _lines(["passed_over", *_skips(fields, layout)]),
        "faults": _lines(fault for field in fields for fault in field.faults()),
        "printed": ", ".join(f"{literal(field.name)}: {field.printed}" for field in fields),
        "outputs": ", ".join(_output(field) for field in every),
    }


def _matched_row(match: Match, the_map: Map) -> str:
    table = match.table
    place = _tuple(table.path, table.sheet, table.caption, table.unit)
    cols = ", ".join(str(match.cols.get(name, "null")) for name in the_map.types)
    return f"({_tuple(table.doc_id, table.table_id)}, {table.number}, {place}, [{cols}])"


def _skips(fields: Iterable[Field], layout: Layout) -> Iterator[str]:
    for field in fields:
        if pattern := layout.skip.get(field.name):
            fits = f"regexp_matches(coalesce({field.printed}, ''), {literal(pattern)})"
            yield f"case when {fits} then {literal(f'{field.name} fits {pattern}')} end"


def _output(field: Field) -> str:
    """The value, and the unit that a figure was printed in."""
    source = field.layout.columns.get(field.name)
    value = f"value_{field.n}" if source else f"null::{SQL_TYPES[field.type]} as value_{field.n}"
    is_figure = source and source.headers and field.type in ("number", "integer")
    return f"{value}, {field.unit if is_figure else 'null::varchar'} as unit_{field.n}"


def _tuple(*texts: str | None) -> str:
    return ", ".join("null" if text is None else literal(text) for text in texts)


def _lines(items: Iterable[str]) -> str:
    return ",\n        ".join(items)
