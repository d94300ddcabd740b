"""Compile a map and the tables that it matches into SQL that fills the database `output`.

A column is known by its number until the last step, and the map's own words enter only as literals.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tablemill import sql
from tablemill.jobs.maps.cards import DASH
from tablemill.jobs.maps.definition import SOURCE_COLUMNS, ColumnSource, Layout, Map
from tablemill.jobs.maps.matching import Match, Matching
from tablemill.jobs.store.layout import literal, quoted
from tablemill.jobs.user_files import SQL_TYPES, value_group

ISO_DATE = "%Y-%m-%d"  # as a workbook's own dates are spelled, whatever the column's format
AMBIGUOUS_NUMBER = r"-?\d{1,3}[.,]\d{3}"
NUMBER_BY_MARK = {
    None: r"-?\d+(\.\d{1,10})?",
    ".": r"-?(\d+|\d{1,3}(,\d{3})+)(\.\d{1,10})?",
    ",": r"-?(\d+|\d{1,3}(\.\d{3})+)(,\d{1,10})?",
}
ORIGIN_SQL = {
    "file": "parse_filename(path, 'forward_slash')",
    "path": "path",
    "caption": "caption::varchar",
    "sheet": "sheet::varchar",
    "section": "section",
    "unit": "unit::varchar",
}

SECTION = "last_value(title ignore nulls) over above"


@dataclass(frozen=True)
class ColumnSql:
    """Builds the SQL expressions of one loaded column."""

    n: int
    name: str
    type: str
    layout: Layout

    @property
    def source(self) -> ColumnSource:
        return self.layout.columns[self.name]

    @property
    def own_cell(self) -> str:
        return f"own_{self.n}"

    @property
    def printed(self) -> str:
        if not self.source.headers:
            return ORIGIN_SQL[self.source.origin]
        return self.unit if self.source.origin == "unit" else f"cell_{self.n}.text"

    @property
    def unit(self) -> str:
        return f"coalesce(cell_{self.n}.unit, unit::varchar)"

    def gathering(self) -> str:
        covers = f"text is not null and cols[{self.n}] between col and col + col_span - 1"
        cell = "{text: text, value: value, date: date, unit: value_unit, page: page}"
        return f"any_value({cell})\n            filter ({covers}) as {self.own_cell}"

    def filling(self) -> str:
        if self.name not in self.layout.fill_down:
            return f"{self.own_cell} as cell_{self.n}"
        handed_down = f"if(passed_over is null, {self.own_cell}, null)"
        return f"last_value({handed_down} ignore nulls) over above as cell_{self.n}"

    def conversion(self) -> str:
        return f"({self._value()})::{SQL_TYPES[self.type]} as value_{self.n}"

    def faults(self) -> Iterator[str]:
        """Yield SQL expressions, each of which gives a reason to reject the row, or NULL."""
        is_blank = f"{self.printed} is null"
        if self.type != "text":
            is_blank += f" or regexp_full_match({self.printed}, {literal(DASH)})"
        no_value = f"case when value_{self.n} is null and"
        problem = f"{literal(self.name + ': ')} || left({self.printed}, 80) || {self._problem()}"
        yield f"{no_value} not ({is_blank})\n            then {problem} end"
        if self.name in self.layout.required or (self.source.pattern and not self.source.headers):
            yield f"{no_value} ({is_blank}) then {literal(self.name + ' is empty')} end"

    def _problem(self) -> str:
        if self.source.pattern:
            return literal(f" holds no {self.type} that fits the pattern")
        if self.source.format:
            return literal(f" is not a date of the format {self.source.format}")
        if self.type == "date":
            return literal(" is not a date, or needs a format")
        is_ambiguous = f"cell_{self.n}.value is null and {self._is_ambiguous()}"
        plain = literal(" is not a whole number" if self.type == "integer" else " is not a number")
        if not self._is_whole_cell() or self.layout.decimal_mark:
            return plain
        return f"if({is_ambiguous}, ' is ambiguous without decimal_mark', {plain})"

    def _is_whole_cell(self) -> bool:
        return self.source.origin == "cell" and not self.source.pattern

    def _is_ambiguous(self) -> str:
        return f"regexp_full_match({self.printed}, {literal(AMBIGUOUS_NUMBER)})"

    def _text(self) -> str:
        if not self.source.pattern:
            return self.printed
        found = f"regexp_extract({self.printed}, {literal(self.source.pattern)}"
        return f"nullif({found}, {value_group(self.source.pattern)}), '')"

    def _value(self) -> str:
        if self.type == "text":
            return self._text()
        if self.type == "date":
            return self._date()
        number = self._number()
        if self.type == "integer":
            return f"case when {number} = floor({number}) then try_cast({number} as bigint) end"
        return number

    def _date(self) -> str:
        if self._is_whole_cell() and not self.source.format:
            return f"cell_{self.n}.date"
        formats = dict.fromkeys([self.source.format or ISO_DATE, ISO_DATE])
        day = f"try_strptime({self._text()}, [{', '.join(map(literal, formats))}])"
        # strptime reads "24" as the year 24, and words such as "epoch" as dates.
        is_date = rf"year({day}) between 1000 and 9999 and regexp_matches({self._text()}, '\d')"
        return f"if({is_date}, {day}, null)"

    def _number(self) -> str:
        digits, mark = self._text(), self.layout.decimal_mark
        if mark:
            separator = literal("," if mark == "." else ".")
            digits = f"replace(replace({digits}, {separator}, ''), ',', '.')"
        number = f"try_cast({digits} as {SQL_TYPES['number']})"
        if not self._is_whole_cell():
            is_number = f"regexp_full_match({self._text()}, {literal(NUMBER_BY_MARK[mark])})"
            return f"if({is_number}, {number}, null)"
        value = f"cell_{self.n}.value"
        # The map overrules what the catalog inferred, but a workbook's own 1.234 is not ambiguous.
        is_open = f"{self._is_ambiguous()} and (cell_{self.n}.page is not null or {value} is null)"
        return f"if({is_open}, {number}, {value})" if mark else value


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
    """Yield the layouts' queries.

    Layouts that differ only in their headers and conditions share one query, and so one scan.
    """
    shared: dict[tuple[tuple[str, str], ...], list[Match]] = defaultdict(list)
    for layout, matches in zip(the_map.layouts, matching.by_layout, strict=True):
        if matches:
            shared[tuple(_expressions(the_map, layout).items())] += matches
    for expressions, matches in shared.items():
        matched = _lines(_matched_row(match, the_map) for match in matches)
        yield sql.text("maps/layout").format(matched=matched, **dict(expressions))


def _expressions(the_map: Map, layout: Layout) -> dict[str, str]:
    every = [ColumnSql(n, *column, layout) for n, column in enumerate(the_map.types.items(), 1)]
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


def _skips(fields: Iterable[ColumnSql], layout: Layout) -> Iterator[str]:
    for field in fields:
        if pattern := layout.skip.get(field.name):
            fits = f"regexp_matches(coalesce({field.printed}, ''), {literal(pattern)})"
            yield f"case when {fits} then {literal(f'{field.name} fits {pattern}')} end"


def _output(field: ColumnSql) -> str:
    """Select the value, and the unit that a figure was printed in."""
    source = field.layout.columns.get(field.name)
    value = f"value_{field.n}" if source else f"null::{SQL_TYPES[field.type]} as value_{field.n}"
    is_figure = source and source.headers and field.type in ("number", "integer")
    return f"{value}, {field.unit if is_figure else 'null::varchar'} as unit_{field.n}"


def _tuple(*texts: str | None) -> str:
    return ", ".join("null" if text is None else literal(text) for text in texts)


def _lines(items: Iterable[str]) -> str:
    return ",\n        ".join(items)
