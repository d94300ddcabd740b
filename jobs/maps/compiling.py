"""Compile a map and the tables that it matches into SQL that fills the database `output`.

A column is known by its number until the last step, and the map's own words enter only as literals.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tablemill import sql
from tablemill.engine import lexicon
from tablemill.jobs.maps.column_sql import ColumnSql
from tablemill.jobs.maps.definition import (
    BALANCE,
    SOURCE_COLUMNS,
    ColumnSource,
    Layout,
    Map,
    flag_of,
)
from tablemill.jobs.maps.matching import MatchedTable, Matching
from tablemill.jobs.store.layout import literal, quoted
from tablemill.jobs.user_files import SQL_TYPES

SECTION = "last_value(title ignore nulls) over above"
LABEL = r"""lower(string_agg(regexp_replace(text, '\s+', ' ', 'g'), chr(9) order by col)
            filter (value is null and date is null))"""
# A row without a date continues the last one with a date or a figure, unless both have figures.
CONTINUES = """set_aside is null and not has_date and coalesce(
            last_value(case
                when set_aside <> 'empty row' then false
                when has_figure or has_date then true
            end ignore nulls) over before
            and not (has_figure and last_value(
                case when has_figure or has_date then has_figure end ignore nulls
            ) over before), false)"""


def compile_map(the_map: Map, matching: Matching) -> str:
    # Not one union, whose planning takes time by the square of its parts.
    first, *others = _queries(the_map, matching)
    staging = f"create temp table staged as (\n{first});\n\n"
    staging += "".join(f"insert into staged by name (\n{query});\n\n" for query in others)
    amounts = {f.n for layout in the_map.layouts for f in _amounts(the_map, layout)}
    staging += "".join(sql.text("maps/repeated_amounts").format(n=n) for n in sorted(amounts))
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
    return "\n".join([sql.text("macros/numerals"), staging + outputs])


def _queries(the_map: Map, matching: Matching) -> Iterator[str]:
    """Yield the layouts' queries.

    Layouts that differ only in their headers and conditions share one query, and so one scan.
    """
    shared: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
    for layout, matches in zip(the_map.layouts, matching.by_layout, strict=True):
        if matches:
            every = _columns(the_map, layout)
            rows = shared[tuple(_expressions(every, len(the_map.types), layout).items())]
            rows += [row for match in matches for row in _matched_rows(match, every)]
    for expressions, rows in shared.items():
        yield sql.text("maps/layout").format(matched=_lines(rows), **dict(expressions))


def _columns(the_map: Map, layout: Layout) -> list[ColumnSql]:
    """List the map's columns, and then those that are only read: flags and the balance."""
    extra = {
        name: ColumnSource(h) for name, h in layout.cells.items() if name not in layout.columns
    }
    types = the_map.types | {name: "number" if name == BALANCE else "text" for name in extra}
    layout = replace(layout, columns=layout.columns | extra)
    numbers = {name: n for n, name in enumerate(types, 1)}
    return [
        ColumnSql(n, name, types[name], layout, numbers.get(flag_of(name)), numbers.get(BALANCE))
        for name, n in numbers.items()
    ]


def _amounts(the_map: Map, layout: Layout) -> list[ColumnSql]:
    return [field for field in _columns(the_map, layout)[: len(the_map.types)] if field.counts_once]


def _expressions(every: list[ColumnSql], n_loaded: int, layout: Layout) -> dict[str, str]:
    fields = [field for field in every[:n_loaded] if field.name in layout.columns]
    read = [*fields, *every[n_loaded:]]
    in_cells = [field for field in read if field.is_in_cell]
    mapped = [field for field in fields if field.is_in_cell]
    dates = [field for field in mapped if field.type == "date"]
    figures = [field for field in mapped if field.type in ("number", "integer")]
    balance = [field for field in read if field.name == BALANCE]
    needs_section = any(field.source.origin == "section" for field in fields)
    needs_label = layout.skip_balances or layout.join_rows
    return {
        "cells": _lines(field.gathering() for field in in_cells),
        "label": LABEL if needs_label else "null::varchar",
        "section": SECTION if needs_section else "null",
        "skipped_kinds": _tuple("header", *layout.skip_kinds),
        "is_empty": " and ".join(f"{field.own_cell} is null" for field in mapped),
        "has_date": _any(f"{f.starts_here} and {_holds_date(f)}" for f in dates),
        "has_figure": _any(field.starts_here for field in figures),
        "has_balance": _any(field.starts_here for field in balance),
        "is_balance": _is_balance() if layout.skip_balances else "false",
        "is_transaction": _is_dated_non_total() if layout.skip_balances else "false",
        "continues": CONTINUES if layout.join_rows else "false",
        "entry": "count(*) filter (not continues) over above" if layout.join_rows else "row",
        "joined": _lines(field.joining() for field in in_cells),
        "fill_scope": "doc_id, sheet" if layout.join_rows else "table_id",
        "filled": _lines(field.filling() for field in in_cells),
        "values": _lines(field.conversion() for field in read),
        "results": _lines(field.result() for field in read),
        "skipped": _lines(["passed_over", *_skips(fields, layout), *_blanks(figures, layout)]),
        "faults": _lines(fault for field in fields for fault in field.faults()),
        "printed": ", ".join(f"{literal(field.name)}: {field.printed}" for field in fields),
        "balance": f"value_{balance[0].n}" if balance else "null",
        "outputs": ", ".join(_output(field, fields) for field in every[:n_loaded]),
    }


def _holds_date(field: ColumnSql) -> str:
    """Tell a date from a label in its column, such as "Closing balance on 31 March"."""
    start = field.source.pattern or r"^\D{0,15}\d"
    is_label = f"regexp_matches(lower({field.own_cell}.text), {literal('^' + _summary_word())})"
    return f"regexp_matches({field.own_cell}.text, {literal(start)}) and not {is_label}"


def _summary_word() -> str:
    return lexicon.pattern("summary_word")


def _is_balance() -> str:
    """Tell a balance or a total. A dated row needs the whole label: a shop may be called Total."""
    whole = rf"(^|\t|\d ){lexicon.pattern('summary_label')}\PL*($|\t)"
    return (
        f"regexp_matches(label, {literal(whole)}) or not has_date and (has_figure or has_balance)"
        f" and (label is null or regexp_matches(label, {literal(_opens_cell(_summary_word()))}))"
    )


def _is_dated_non_total() -> str:
    """Tell a transaction that the catalog took for a total, such as a payment to Total Energies."""
    is_summary = f"regexp_matches(coalesce(label, ''), {literal(_opens_cell(_summary_word()))})"
    return f"kind <> 'header' and has_date and has_figure and not {is_summary}"


def _opens_cell(pattern: str) -> str:
    return rf"(^|\t){pattern}"


def _blanks(figures: list[ColumnSql], layout: Layout) -> Iterator[str]:
    """Skip the blank cells of turned columns, and a statement's rows that have no amount."""
    turned = [field for field in figures if field.source.origin == "unpivoted"]
    if needed := turned or (figures if layout.skip_balances else []):
        is_blank = " and ".join(f"{field.printed} is null" for field in needed)
        yield f"case when {is_blank} then 'no amount' end"


def _matched_rows(match: MatchedTable, every: list[ColumnSql]) -> Iterator[str]:
    """Yield the table, once for each column that is turned into rows."""
    table = match.table
    place = _tuple(table.path, table.sheet, table.caption, table.unit)
    cols = ", ".join(str(match.cols.get(field.name, "null")) for field in every)
    stated = _tuple(*(match.stated.get(field.name) for field in every if match.stated))
    period = _tuple(*(map(str, match.period) if match.period else (None, None)))
    whole = f"{_tuple(table.doc_id, table.table_id)}, {table.number}, {place}, [{cols}]"
    for col in match.unpivoted or [-1]:
        heading = _tuple(table.header[col] if match.unpivoted else None)
        yield f"({whole}, [{stated}]::varchar[], {period}, {col}, {heading}::varchar)"


def _any(conditions: Iterable[str]) -> str:
    return " or ".join(conditions) or "false"


def _skips(fields: Iterable[ColumnSql], layout: Layout) -> Iterator[str]:
    for field in fields:
        if pattern := layout.skip.get(field.name):
            fits = f"regexp_matches(coalesce({field.printed}, ''), {literal(pattern)})"
            yield f"case when {fits} then {literal(f'{field.name} fits {pattern}')} end"


def _output(field: ColumnSql, fields: list[ColumnSql]) -> str:
    """Select the value, the unit that a figure was printed in, and an amount's merged cell."""
    source = field.layout.columns.get(field.name)
    value = f"value_{field.n}" if source else f"null::{SQL_TYPES[field.type]}"
    if field.counts_once:  # of the amounts that one cell covers, the leftmost has it
        cols = ", ".join(f"cols[{other.n}]::integer" for other in fields if other.counts_once)
        first = f"list_min([c for c in [{cols}] if c >= cell_{field.n}.col])"
        value = f"if(cell_{field.n}.is_merged and cols[{field.n}] > {first}, null, {value})"
    is_figure = source and field.is_in_cell and field.type in ("number", "integer")
    unit = field.unit if is_figure else "null::varchar"
    return f"{value} as value_{field.n}, {unit} as unit_{field.n}, {field.merge} as merge_{field.n}"


def _tuple(*texts: str | None) -> str:
    return ", ".join("null" if text is None else literal(text) for text in texts)


def _lines(items: Iterable[str]) -> str:
    return ",\n        ".join(items)
