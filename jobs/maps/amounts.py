"""Find how a statement prints its amounts: in two columns, or in one with a sign or a flag."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

from tablemill.engine import lexicon
from tablemill.jobs.maps.contents import (
    ColumnContents,
    exclude_each_other,
    explained_share,
    side_of,
    suffix_side,
)
from tablemill.jobs.maps.definition import SIDES, ColumnSource
from tablemill.jobs.maps.headers import CONTAINED, score

MIN_EXPLAINED = 0.6  # of a column's steps, for it to be the running balance
CARD = re.compile(lexicon.pattern("card_statement"))
REPAYMENT = re.compile(lexicon.pattern("card_repayment"))


@dataclass(frozen=True)
class Amounts:
    """Holds either the two sides, or the one amount with its flag."""

    debit: ColumnContents | None = None
    credit: ColumnContents | None = None
    amount: ColumnContents | None = None
    flag: ColumnContents | None = None
    balance: ColumnContents | None = None

    @property
    def columns(self) -> list[ColumnContents]:
        return [c for c in (self.debit, self.credit, self.amount, self.flag, self.balance) if c]

    @property
    def has_sides(self) -> bool:
        """Tell whether the rows themselves say which way the money went."""
        if not self.amount or self.flag:
            return True
        is_marked = (suffix_side(text) or text.startswith("+") for text in self.amount.texts)
        return any(value < 0 for value in self.amount.figures) or any(is_marked)

    def changes(self) -> list[Decimal]:
        """List what each row adds to a balance that credits raise."""
        signed = []
        for column, sign in ((self.debit, -1), (self.credit, 1)):
            if column:
                signed.append([sign * abs(value or Decimal()) for value in column.values])
        if self.amount:
            flags = (self.flag or self.amount).cells
            read = side_of if self.flag else suffix_side
            signs = [
                {"debit": -1, "credit": 1}.get((cell and read(cell.text)) or "") for cell in flags
            ]
            values = (value or Decimal() for value in self.amount.values)
            signed.append([s * abs(v) if s else v for s, v in zip(signs, values, strict=True)])
        return [sum(row, Decimal()) for row in zip(*signed, strict=True)]

    def explained(self, sign: int = 1) -> float:
        changes = [sign * change for change in self.changes()]
        return explained_share(self.balance, changes) if self.balance else 0

    def sources(self) -> dict[str, ColumnSource]:
        """Say where the "debit", the "credit" and the signed "amount" come from."""
        if self.amount:
            source = ColumnSource(
                (self.amount.header,), flag=(self.flag.header,) if self.flag else ()
            )
            sides = {side: replace(source, side=side) for side in SIDES}
            return sides | {"amount": replace(source, side="net")}
        named = {"debit": self.debit, "credit": self.credit}
        return {s: ColumnSource((c.header,), negate=_is_negative(c)) for s, c in named.items() if c}


def find_amounts(columns: Sequence[ColumnContents]) -> Amounts | None:
    """Choose by the headers, or else by the balance that the amounts explain, or by their look."""
    figures = [column for column in columns if column.holds_figures]
    flag = next((column for column in columns if column.holds_flags), None)
    balance = best_named("balance", [c for c in figures if c.figures])
    named = _named_sides([column for column in figures if column is not balance])
    others = [c for c in figures if c is not balance and c.figures]
    options = [named] if named else list(_unnamed(others, flag))
    balances = [balance] if balance else figures
    paired = [
        replace(option, balance=column)
        for option in options
        for column in balances
        if column not in option.columns
    ]
    for signs in ([1], [1, -1]):
        shares = [sum(map(option.explained, signs)) for option in paired]
        if shares and max(shares) >= MIN_EXPLAINED:
            return paired[shares.index(max(shares))]
    likely = (o for o in options if named or balance or o.has_sides or _is_called_amount(o))
    return next((replace(option, balance=balance) for option in likely), None)


def best_named(want: str, columns: Sequence[ColumnContents]) -> ColumnContents | None:
    best = max(columns, key=lambda column: score(want, column.name), default=None)
    return best if best and score(want, best.name) else None


def _is_called_amount(option: Amounts) -> bool:
    return bool(option.amount and score("amount", option.amount.name))


def _named_sides(figures: Sequence[ColumnContents]) -> Amounts | None:
    def leaning(column: ColumnContents) -> float:
        debit, credit = (score(side, column.name) for side in SIDES)
        # "Debit/Credit" names neither.
        return (
            0 if min(debit, credit) > CONTAINED and abs(debit - credit) < 0.05 else debit - credit
        )

    debit = best_named("debit", [column for column in figures if leaning(column) > 0])
    credit = best_named("credit", [column for column in figures if leaning(column) < 0])
    if known := debit or credit:
        partners = (c for c in figures if c.has_fractions and exclude_each_other(known, c))
        partner = next(partners, None)
        return Amounts(debit or partner, credit or partner)
    return None


def _unnamed(figures: Sequence[ColumnContents], flag: ColumnContents | None) -> Iterator[Amounts]:
    """Yield the ways to read columns that name no side, the likelier first."""
    money = [c for c in figures if c.has_fractions or score("amount", c.name)] or figures
    for left, right in combinations(money, 2):
        if exclude_each_other(left, right):
            pairs = [Amounts(left, right), Amounts(right, left)]
            yield from reversed(pairs) if _is_negative(right) else pairs
    for column in sorted(money, key=lambda c: (-len(c.figures), -score("amount", c.name))):
        yield Amounts(amount=column, flag=flag)


def _is_negative(column: ColumnContents) -> bool:
    return 2 * sum(value < 0 for value in column.figures) > len(column.figures)


def positive_side(
    amounts: Amounts, description: ColumnContents | None, caption: str, around: Sequence[str]
) -> str:
    """Tell the side of an amount with no sign or flag. On a credit card it is a debit."""
    if not (amount := amounts.amount) or amounts.flag:
        return "credit"
    if suffixes := set(filter(None, map(suffix_side, amount.texts))):
        return "debit" if suffixes == {"credit"} else "credit"
    n_plus = sum(text.startswith("+") for text in amount.texts)
    if 0 < n_plus < len(amount.texts) and min(amount.figures) > 0:
        return "debit"
    rises, falls = amounts.explained(), amounts.explained(-1)
    if not amounts.has_sides and rises and falls and max(rises, falls) < 1:
        return "balance"
    if falls > max(rises, MIN_EXPLAINED):
        return "debit"
    if not amounts.has_sides and (side := side_of_title(caption)):
        return side
    if _is_negative(amount):
        return "credit"
    cells = zip(amount.values, description.cells if description else [], strict=False)
    repaid = any(v and v < 0 and c and REPAYMENT.search(c.text.lower()) for v, c in cells)
    is_card = any(CARD.search(text.lower().replace("_", " ")) for text in around)
    return "debit" if is_card or repaid else "credit"


def side_of_title(title: str) -> str | None:
    """Tell the side of a table that lists only withdrawals, or only deposits."""
    sides = [side for side in SIDES if score(side, title) > CONTAINED - 0.05]
    return sides[0] if len(sides) == 1 and not CARD.search(title.lower()) else None
