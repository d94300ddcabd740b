"""Gather each statement's rows and printed figures, and record whether they agree."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine import lexicon
from tablemill.jobs.maps.balances import OWED, Figure, Reading, Row, reconcile
from tablemill.jobs.maps.definition import Map
from tablemill.jobs.maps.headers import concept_of, money_columns

KINDS = lexicon.meanings("statement_figures")
# Only with its cents can an amount in a line be told from a date, a count or an account's number.
AMOUNT = re.compile(
    r"(?P<minus>[-−(] ?[$€£¥₽]?)?(?<![\d.,])"
    r"(?P<digits>(\d{1,3}([ \xa0\u202f.,'’]\d{3})+|\d+)[.,]\d\d)"
    r"(?![.,/]?\d| ?%)(?P<after>-| ?(?P<side>CR|DR)\b)?",
    re.IGNORECASE,
)

Place = tuple[str, str | None]  # a document and its sheet
NamedFigure = tuple[str | None, Figure]  # with its kind


@dataclass(frozen=True)
class Money:
    """SQL expressions over the staged rows."""

    debit: str
    credit: str
    balance: str
    is_signed: bool  # one printed column gives both sides


@dataclass(frozen=True)
class Verdict:
    """A row of the output's table `reconciliation`."""

    source_path: str
    source_sheet: str | None
    reconciled: bool | None  # None if nothing is printed to check the rows against
    checked: list[str]
    n_rows: int
    debit: Decimal
    credit: Decimal
    reason: str | None = None
    source_table: str | None = None
    source_page: int | None = None
    source_row: int | None = None
    source_sheet_row: int | None = None


def money_of(the_map: Map) -> Money | None:
    """Find a map's debits and credits, or its signed amount. Only a dated map has statements."""
    if "date" not in the_map.types.values():
        return None
    values = {name: f"value_{n}" for n, name in enumerate(the_map.types, 1)}
    sources = (column for layout in the_map.layouts for column in layout.columns.items())
    names = money_columns(the_map.types) | {own.side: name for name, own in sources if own.side}
    role = {role: values[name] for role, name in names.items()}
    loaded = (values[name] for name in values if _is_balance(name, the_map.types[name]))
    balance = f"coalesce(balance, {next(loaded, 'null')})"
    if "debit" in role and "credit" in role:
        return Money(role["debit"], role["credit"], balance, is_signed=False)
    if amount := role.get("net") or role.get("amount"):
        sides = f"if({amount} < 0, -{amount}, null)", f"if({amount} >= 0, {amount}, null)"
        return Money(*sides, balance, is_signed=True)
    return None


def _is_balance(name: str, type_name: str) -> bool:
    concept = concept_of(name)
    return type_name == "number" and concept is not None and concept.name == "balance"


def check_statements(db: DuckDBPyConnection, money: Money) -> list[Verdict]:
    """Check each PDF or sheet of the staged rows, and write the verdicts to `output`."""
    printed = _printed_figures(db)
    staged = sql.fetched_rows(db.execute(sql.text("maps/statement_rows").format(**asdict(money))))
    verdicts = []
    for (doc_id, path, sheet), records in groupby(staged, itemgetter(0, 1, 2)):
        rows = [_row(record[3:]) for record in records]
        reading = reconcile(rows, _summary(printed[doc_id, sheet]), money.is_signed)
        verdicts.append(_verdict(path, sheet, rows, reading))
    listed = json.dumps(list(map(asdict, verdicts)), default="{:f}".format)
    db.execute(sql.text("maps/reconciliation"), {"verdicts": listed})
    return verdicts


def _row(record: tuple[Any, ...]) -> Row:
    table, row, page, sheet_row, debit, credit, balance, side, is_loaded, fault, label = record
    figure = None if balance is None else Figure(balance, side)
    return Row(table, row, page, sheet_row, debit, credit, figure, is_loaded, fault, _kind(label))


def _kind(label: str) -> str | None:
    if not (words := " ".join(label.lower().split())):
        return None
    return next((kind for kind, pattern in KINDS.items() if re.search(pattern, words)), None)


def _printed_figures(db: DuckDBPyConnection) -> dict[Place, list[NamedFigure]]:
    """List the figures outside the matched tables, with their kinds, by document and sheet."""
    found: dict[Place, list[NamedFigure]] = defaultdict(list)
    any_label = {"label": f"(?i){'|'.join(KINDS.values())}"}
    texts = db.execute(sql.text("maps/statement_figures"), any_label).fetchall()
    lines = {text for _, _, text, value, _ in texts if value is None}
    matches = {line: list(AMOUNT.finditer(line)) for line in lines}
    amounts = [amount["digits"] for own in matches.values() for amount in own]
    read = db.execute(sql.text("maps/line_amounts"), {"amounts": amounts}).fetchall()
    values = {amount: value for amount, (value,) in zip(amounts, read, strict=True)}
    for doc_id, sheet, text, value, side in texts:
        labelled = (
            _figures(matches[text], values) if value is None else [(text, Figure(value, side))]
        )
        found[doc_id, sheet] += [(_kind(label), figure) for label, figure in labelled]
    return found


def _figures(
    amounts: list[re.Match[str]], values: dict[str, Decimal | None]
) -> Iterator[tuple[str, Figure]]:
    """Yield each amount of a line with the words before it."""
    start = 0
    for amount in amounts:
        if (value := values[amount["digits"]]) is None:
            continue
        is_negative = amount["minus"] or amount["after"] == "-"
        side = amount["side"] and amount["side"].upper()
        yield amount.string[start : amount.start()], Figure(-value if is_negative else value, side)
        start = amount.end()


def _summary(printed: list[NamedFigure]) -> dict[str, list[Figure]]:
    summary = defaultdict(list)
    for kind, figure in printed:
        if kind:
            summary[kind].append(figure)
    # Of the balances "as of" a day, the first opens the statement and the last closes it.
    if len(set(dated := summary["balance"])) > 1:
        summary["opening"].append(dated[0])
        summary["closing"].append(dated[-1])
    return summary


def _verdict(path: str, sheet: str | None, rows: list[Row], reading: Reading) -> Verdict:
    checked = sorted(reading.checked) + [OWED] * (reading.sign < 0)
    n_rows = sum(row.is_loaded for row in rows)
    sums = checked, n_rows, reading.whole.debit, reading.whole.credit
    if not (reading.checked or reading.breaks):
        return Verdict(path, sheet, None, *sums, "it prints no balance or total to check")
    if not reading.breaks:
        return Verdict(path, sheet, True, *sums)
    reason, row = reading.breaks[0]
    if row is None:
        return Verdict(path, sheet, False, *sums, reason)
    return Verdict(path, sheet, False, *sums, reason, row.table, row.page, row.row, row.sheet_row)
