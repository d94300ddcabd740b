"""Check one statement's rows against the balances and totals that it prints.

In the sums, a credit raises the balance. A card prints what is owed, which is the negative of that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product
from typing import NamedTuple

ZERO = Decimal(0)
TOLERANCE = Decimal("0.005")  # a workbook's sums carry the noise of floating point
RUNNING, ENDS, TOTALS = "running balance", "opening and closing balances", "totals"
OWED = "the balance is what is owed"
BALANCE_KINDS = ("opening", "closing", "carried", "balance")


class Figure(NamedTuple):
    value: Decimal
    side: str | None = None  # DR or CR

    def signed(self, sign: int) -> Decimal:
        if self.side in ("DR", "CR"):
            return abs(self.value) if self.side == "CR" else -abs(self.value)
        return sign * self.value


Summary = Mapping[str, Sequence[Figure]]  # the figures outside the tables, by kind


class Row(NamedTuple):
    table: str
    row: int
    page: int | None
    sheet_row: int | None
    debit: Decimal | None
    credit: Decimal | None
    balance: Figure | None
    is_loaded: bool
    fault: str | None
    kind: str | None  # what its label names: a meaning of the lexicon's statement_figures

    @property
    def has_amount(self) -> bool:
        return self.debit is not None or self.credit is not None


class Break(NamedTuple):
    reason: str
    row: Row | None = None


@dataclass
class Turnover:
    debit: Decimal = ZERO
    credit: Decimal = ZERO

    @property
    def net(self) -> Decimal:
        return self.credit - self.debit

    def add(self, row: Row) -> None:
        self.debit += row.debit or 0
        self.credit += row.credit or 0

    def gives(self, total: Row) -> bool:
        debit, credit = total.debit or ZERO, total.credit or ZERO
        if total.debit is not None and total.credit is not None:
            return _same(abs(debit), abs(self.debit)) and _same(abs(credit), abs(self.credit))
        own = self.debit if total.credit is None else self.credit
        return _same(abs(debit + credit), abs(own)) or _same(credit - debit, self.net)


@dataclass
class Reading:
    """The rows followed in one order and with one sign of the balance, and what that showed."""

    sign: int
    checked: set[str] = field(default_factory=set)
    breaks: list[Break] = field(default_factory=list)
    whole: Turnover = field(default_factory=Turnover)
    account: Turnover = field(default_factory=Turnover)
    since_total: Turnover = field(default_factory=Turnover)
    opening: Decimal | None = None
    balance: Decimal | None = None
    opens_late: bool = False  # rows come before the first printed balance
    has_moved: bool = False  # since the last printed balance
    is_closed: bool = False  # so that another account may open

    def follow(self, row: Row) -> None:
        printed = row.balance
        if row.fault and row.kind is None:
            self.breaks.append(Break(f"the row was rejected: {row.fault}", row))
        elif row.is_loaded and row.has_amount:
            self._move(row)
        elif row.kind in BALANCE_KINDS and row.has_amount and not printed:
            net = (row.credit or ZERO) - (row.debit or ZERO)
            printed = Figure(net, "CR" if net > 0 else "DR")
        elif row.has_amount and row.kind != "opening":
            self._total(row)
            printed = printed if row.kind in BALANCE_KINDS else None  # it may be a column's sum
        if printed:
            self._meet(printed.signed(self.sign), row)

    def _move(self, row: Row) -> None:
        for turnover in self.whole, self.account, self.since_total:
            turnover.add(row)
        if self.balance is not None:
            self.balance += (row.credit or 0) - (row.debit or 0)
        self.has_moved, self.is_closed = True, False

    def _total(self, row: Row) -> None:
        """Check a skipped row's amounts. Unless they sum up others, they are money left out."""
        if not row.debit and not row.credit and row.kind is None:
            return
        self.checked.add(TOTALS)
        if not any(sums.gives(row) for sums in (self.since_total, self.account, self.whole)):
            amounts = _sides(row.debit or ZERO, row.credit or ZERO)
            loaded = _sides(self.account.debit, self.account.credit)
            self.breaks.append(Break(f"this skipped row has {amounts}, the rows {loaded}", row))
        self.since_total, self.is_closed = Turnover(), row.kind != "carried"

    def _meet(self, printed: Decimal, row: Row) -> None:
        if self.opening is None:
            self.opening, self.opens_late = printed - self.whole.net, self.has_moved
        if row.kind == "opening" and self.is_closed:
            self.account, self.since_total = Turnover(), Turnover()
        elif self.balance is not None:
            if self.has_moved or (row.kind == "closing" and self.checked):
                self.checked.add(ENDS if row.kind in BALANCE_KINDS else RUNNING)
            self._compare("balance", [printed], self.balance, row)
        self.balance, self.has_moved = printed, False
        self.is_closed = row.kind == "closing"

    def meet_ends(self, summary: Summary) -> None:
        """Check the opening and closing balances that stand outside the tables."""
        openings, closings = (
            [figure.signed(self.sign) for figure in summary.get(kind, ())]
            for kind in ("opening", "closing")
        )
        if self.opening is not None and self.balance is not None:
            if openings:
                self._compare("opening balance", openings, self.opening)
            if closings:
                self._compare("closing balance", closings, self.balance)
            # One balance printed twice says nothing about the rows.
            spans_rows = (openings and self.opens_late) or (closings and self.has_moved)
            if spans_rows or ((openings or closings) and (self.checked or self.breaks)):
                self.checked.add(ENDS)
        elif openings and closings:
            self.checked.add(ENDS)
            reached = [opening + self.whole.net for opening in _with_sum(openings)]
            if not any(_same(*pair) for pair in product(reached, _with_sum(closings))):
                self._compare("closing balance", closings, reached[0])

    def meet_totals(self, summary: Summary, is_signed: bool) -> None:
        """Check the totals that stand outside the tables."""
        sums = [self.whole.debit, self.whole.credit]
        if is_signed and _is_among(abs(sums[1]), summary.get("debits", ())):
            sums.reverse()  # a card prints its purchases without a minus
        for kind, own in zip(("debits", "credits"), sums, strict=True):
            if figures := summary.get(kind):
                self.checked.add(TOTALS)
                if not _is_among(abs(own), figures):
                    shown = f"{_shown(abs(figures[0].value))}, but the rows give {_shown(own)}"
                    self.breaks.append(Break(f"the total of {kind} is printed as {shown}"))

    def _compare(
        self, name: str, printed: Sequence[Decimal], own: Decimal, row: Row | None = None
    ) -> None:
        if not any(_same(figure, own) for figure in printed):
            said, reached = _shown(self.sign * printed[0]), _shown(self.sign * own)
            reason = f"the {name} is printed as {said}, but the rows give {reached}"
            self.breaks.append(Break(reason, row))


def reconcile(rows: Sequence[Row], summary: Summary, is_signed: bool) -> Reading:
    """Follow the rows oldest or newest first, as an account's or a card's, whichever fits best."""
    readings: list[Reading] = []
    for is_reversed, sign in product((False, True), (1, -1)):
        reading = Reading(sign)
        for row in _in_order(rows, is_reversed):
            reading.follow(row)
        reading.meet_ends(summary)
        reading.meet_totals(summary, is_signed)
        # Another order must not pass merely because fewer checks apply to it.
        if not reading.breaks and not (is_reversed and readings[0].checked - reading.checked):
            return reading
        readings.append(reading)
    return min((reading for reading in readings if reading.breaks), key=lambda r: len(r.breaks))


def _in_order(rows: Sequence[Row], is_reversed: bool) -> list[Row]:
    """Order the rows in time. A lone opening, closing or total may be printed at either end."""
    ordered = list(reversed(rows) if is_reversed else rows)
    moves = [n for n, row in enumerate(ordered) if row.is_loaded and row.has_amount]
    if not moves:
        return ordered
    first, last = moves[0], moves[-1] + 1
    outer = ordered[:first] + ordered[last:]
    if sum(row.kind == "opening" for row in ordered) > 1 and not is_reversed:
        return ordered

    def is_before(n: int, row: Row) -> bool:
        is_after = row.kind == "closing" or (row.has_amount and row.kind not in BALANCE_KINDS)
        return row.kind == "opening" or (n < first and not is_after)

    before = [row for n, row in enumerate(outer) if is_before(n, row)]
    after = [row for n, row in enumerate(outer) if not is_before(n, row)]
    return before + ordered[first:last] + after


def _same(a: Decimal, b: Decimal) -> bool:
    return abs(a - b) < TOLERANCE


def _with_sum(values: Sequence[Decimal]) -> list[Decimal]:
    """Add the sum, since a summary of several accounts prints a figure for each."""
    return [*values, sum(set(values), ZERO)]


def _is_among(total: Decimal, figures: Sequence[Figure]) -> bool:
    values = [abs(figure.value) for figure in figures]
    return bool(values) and any(_same(total, value) for value in _with_sum(values))


def _sides(debit: Decimal, credit: Decimal) -> str:
    return f"{_shown(debit)} out and {_shown(credit)} in"


def _shown(amount: Decimal) -> str:
    return f"{amount + 0:,.2f}"
