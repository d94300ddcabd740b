"""Spell the SQL that reads one column of a map from a row's cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tablemill.engine import lexicon
from tablemill.jobs.maps.cards import DASH
from tablemill.jobs.maps.definition import BALANCE, ColumnSource, Layout
from tablemill.jobs.maps.headers import is_amount
from tablemill.jobs.store.layout import literal
from tablemill.jobs.user_files import SQL_TYPES, value_group

ISO_DATE = "%Y-%m-%d"  # as a workbook's own dates are spelled, whatever the column's format
ORIGIN_SQL = {
    "file": "parse_filename(path, 'forward_slash')",
    "path": "path",
    "caption": "caption::varchar",
    "sheet": "sheet::varchar",
    "section": "section",
    "unit": "unit::varchar",
    "heading": "heading",
}
YEARLESS_FORMATS = ["%d %b", "%b %d", "%d-%b", "%d%b", "%d.%m", "%d.%m.", "%m月%d日", "%b"]
SUFFIX = r"\pL+\.?$"
MARK = rf"^\+|{SUFFIX}"
EARLIER_ROWS = (
    "partition by doc_id order by number, row rows between unbounded preceding and 1 preceding"
)
LEAP_YEAR = 2000  # has every day that a date without a year may name


@dataclass(frozen=True)
class ColumnSql:
    """Builds the SQL expressions of one loaded column."""

    n: int
    name: str
    type: str
    layout: Layout
    flag: int | None = None  # the number of the column that holds its flag
    balance: int | None = None  # and of the running balance

    @property
    def source(self) -> ColumnSource:
        return self.layout.columns[self.name]

    @property
    def is_in_cell(self) -> bool:
        return bool(self.source.headers) or self.source.origin == "unpivoted"

    @property
    def counts_once(self) -> bool:
        """Tell whether a merged cell gives its value to only one of the slots that it covers."""
        return (
            self.type in ("number", "integer")
            and self.name in self.layout.columns
            and self.name not in self.layout.fill_down
            and self.is_in_cell
            and is_amount(self.name, map(str, self.source.headers))
        )

    @property
    def merge(self) -> str:
        """Name the merged cell that holds the amount. Each turned column repeats the others."""
        if not self.counts_once:
            return "null::integer[]"
        cell, turned = f"cell_{self.n}", "unpivoted" if self.source.headers else "-1"
        return f"if({cell}.is_merged, [{cell}.row, {cell}.col, {turned}], null)::integer[]"

    @property
    def own_cell(self) -> str:
        return f"own_{self.n}"

    @property
    def printed(self) -> str:
        if self.source.origin == "constant":
            return literal(self.source.text or "")
        if self.source.origin == "key":
            return f"stated[{self.n}]::varchar"
        if not self.is_in_cell:
            return ORIGIN_SQL[self.source.origin]
        return self.unit if self.source.origin == "unit" else f"cell_{self.n}.text"

    @property
    def unit(self) -> str:
        return f"coalesce(cell_{self.n}.unit, unit::varchar)"

    def gathering(self) -> str:
        col = f"cols[{self.n}]" if self.source.headers else "unpivoted"
        covers = f"text is not null and {col} between col and col + col_span - 1"
        cell = (
            "{text: text, value: value, date: date, unit: value_unit, page: page, row: first_row,"
            " col: col, is_merged: is_merged, is_struck: is_struck}"
        )
        return f"any_value({cell})\n            filter ({covers}) as {self.own_cell}"

    @property
    def starts_here(self) -> str:
        """Tell whether the row has a cell here that is not merged with the row above."""
        return f"coalesce({self.own_cell}.row = row, false)"

    def joining(self) -> str:
        """Give a row the texts of the rows that continue it, and the cells that it lacks."""
        own = self.own_cell
        if not self.layout.join_rows:
            return f"{own} as joined_{self.n}"
        first = f"first_value({own} ignore nulls) over entry_rows"
        if self.type != "text" or self.name in self.layout.fill_down:
            return f"{first} as joined_{self.n}"
        is_new = f"{self.starts_here} or not continues"
        text = f"string_agg(if({is_new}, {own}.text, null), ' ') over entry_rows"
        is_struck = f"bool_or(({is_new}) and {own}.is_struck) over entry_rows"
        cell = f"{{text: {text}, value: null, unit: ({first}).unit, is_struck: {is_struck}}}"
        return f"{cell} as joined_{self.n}"

    def filling(self) -> str:
        if self.name not in self.layout.fill_down:
            return f"joined_{self.n} as cell_{self.n}"
        handed_down = f"if(passed_over is null, joined_{self.n}, null)"
        return f"last_value({handed_down} ignore nulls) over handing_down as cell_{self.n}"

    def conversion(self) -> str:
        return f"({self._value()})::{SQL_TYPES[self.type]} as read_{self.n}"

    def result(self) -> str:
        """Select the value, with the sign and on the side that the map asks for."""
        value = f"-read_{self.n}" if self.source.negate else f"read_{self.n}"
        if self.name == BALANCE:
            negative = "credit" if self.layout.positive == "debit" else "debit"
            is_opposite = f"{self._marked_side()} = '{negative}'"
            value = f"if({is_opposite}, -abs({value}), {value})"
        elif self.source.side:
            side = f"coalesce({self._marked_side()}, {self._unmarked_side(value)})"
            if self.source.side == "net":
                value = f"if({side} = 'debit', -abs({value}), abs({value}))"
            else:
                value = f"if({side} = '{self.source.side}', abs({value}), null)"
        return f"{value} as value_{self.n}"

    def _unmarked_side(self, value: str) -> str:
        if self.layout.positive != "balance":
            negative = "debit" if self.layout.positive == "credit" else "credit"
            return f"if({value} < 0, '{negative}', '{self.layout.positive}')"
        balance = f"read_{self.balance}"
        step = f"{balance} - last_value({balance} ignore nulls) over ({EARLIER_ROWS})"
        return f"case {step} when abs({value}) then 'credit' when -abs({value}) then 'debit' end"

    def _marked_side(self) -> str:
        # A plus marks a credit only where debits have no sign.
        is_plus = self.layout.positive == "debit" and self.name != BALANCE
        suffix = f"regexp_extract({self.printed}, {literal(MARK if is_plus else SUFFIX)})"
        mark = f"coalesce(cell_{self.flag}.text, {suffix})" if self.flag else suffix
        cases = (
            f"when regexp_full_match(lower(rtrim({mark}, '.')), {literal(words)}) then '{side}'"
            for side, words in lexicon.meanings("sides").items()
        )
        return f"case {' '.join(cases)} end"

    def faults(self) -> Iterator[str]:
        """Yield SQL expressions, each of which gives a reason to reject the row, or NULL."""
        is_blank = f"{self.printed} is null"
        if self.type != "text":
            is_blank += f" or regexp_full_match({self.printed}, {literal(DASH)})"
        no_value = f"case when read_{self.n} is null and"
        problem = f"{literal(self.name + ': ')} || left({self.printed}, 80) || {self._problem()}"
        yield f"{no_value} not ({is_blank})\n            then {problem} end"
        if self.name in self.layout.required or (self.source.pattern and not self.is_in_cell):
            yield f"{no_value} ({is_blank}) then {literal(self.name + ' is empty')} end"
        if self.is_in_cell and self.type != "text":
            is_struck = f"read_{self.n} is not null and cell_{self.n}.is_struck"
            problem = f"{literal(self.name + ': ')} || left({self.printed}, 80) || ' is struck out'"
            yield f"case when {is_struck} then {problem} end"
        if self.source.side and self.layout.positive == "balance":
            is_open = f"read_{self.n} <> 0 and {self._unmarked_side(f'read_{self.n}')} is null"
            problem = literal(f"{self.name}: the balance does not tell the amount's side")
            yield f"case when {is_open} then {problem} end"
        if self.flag:
            flag = f"cell_{self.flag}.text"
            problem = f"{literal(self.name + ': ')} || left({flag}, 80) || ' names no side'"
            yield f"case when {self._marked_side()} is null then {problem} end"

    def _problem(self) -> str:
        if self.source.year == "period":
            no_year = " has no year, and the document states no period; give the year in the map"
            return f"if(period_end is null, {literal(no_year)}, ' is not a date')"
        if self.source.pattern:
            return literal(f" holds no {self.type} that fits the pattern")
        if self.source.format:
            return literal(f" is not a date of the format {self.source.format}")
        if self.type == "date":
            return literal(" is not a date, or needs a format")
        is_ambiguous = f"cell_{self.n}.value is null and fits_both_marks({self.printed})"
        plain = literal(" is not a whole number" if self.type == "integer" else " is not a number")
        if not self._is_whole_cell() or self.layout.decimal_mark:
            return plain
        return f"if({is_ambiguous}, ' is ambiguous without decimal_mark', {plain})"

    def _is_whole_cell(self) -> bool:
        return self.source.origin in ("cell", "unpivoted") and not self.source.pattern

    def _text(self) -> str:
        if not self.source.pattern:
            return self.printed
        found = f"regexp_extract({self.printed}, {literal(self.source.pattern)}"
        return f"nullif({found}, {value_group(self.source.pattern)}), '')"

    def _value(self) -> str:
        if self.type == "text":
            return self._marked_text() if self.is_in_cell else self._text()
        if self.type == "date":
            return self._date()
        number = self._number()
        if self.type == "integer":
            return f"case when {number} = floor({number}) then try_cast({number} as bigint) end"
        return number

    def _marked_text(self) -> str:
        """Put the text between tildes if any of it is struck out, unless it has them already."""
        text = self._text()
        is_unmarked = f"cell_{self.n}.is_struck and not contains({text}, '~~')"
        return f"if({is_unmarked}, '~~' || {text} || '~~', {text})"

    def _date(self) -> str:
        if self.source.year:
            return self._date_in_period()
        if self._is_whole_cell() and not self.source.format:
            return f"cell_{self.n}.date"
        return _parsed(self._text(), [self.source.format or ISO_DATE, ISO_DATE])

    def _date_in_period(self) -> str:
        """Give a date without a year the one that puts it in the period, or nearest to it."""
        formats = [self.source.format] if self.source.format else YEARLESS_FORMATS
        day = _parsed(f"{self._text()} || ' {LEAP_YEAR}'", [f"{form} %Y" for form in formats])
        if self.source.year == "period":
            middle = "(period_start::date + (period_end::date - period_start::date)::integer // 2)"
            years = f"round(({middle} - {day}::date) / 365.2425)::integer + {LEAP_YEAR}"
        else:
            years = str(self.source.year)
        dated = f"try_cast(({years}) || strftime({day}, '-%m-%d') as date)"
        return f"coalesce(cell_{self.n}.date, {dated})" if self._is_whole_cell() else dated

    def _number(self) -> str:
        mark = self.layout.decimal_mark
        number = f"numeral_value({self._text()}, {literal(mark) if mark else 'null'})"
        if not self._is_whole_cell():
            return number
        value = f"cell_{self.n}.value"
        if self.source.side or self.name == BALANCE:
            value = f"coalesce({value}, {suffixed_figure(self.printed)})"
        # The map overrules what the catalog inferred, but a workbook's own 1.234 is not ambiguous.
        is_inferred = f"cell_{self.n}.page is not null or {value} is null"
        is_open = f"fits_both_marks({self.printed}) and ({is_inferred})"
        return f"if({is_open}, {number}, {value})" if mark else value


def suffixed_figure(text: str) -> str:
    """Read an amount such as "1.007,00 S", whose suffix the catalog does not know."""
    sides = "|".join(lexicon.meanings("sides").values())
    form = literal(rf"(?i)^(\d.*[.,]\d\d) ?({sides})\.?$")
    numeral = rf"regexp_extract(regexp_replace({text}, '\pZ', ' ', 'g'), {form}, 1)"
    return f"coalesce(numeral_value({numeral}, '.'), numeral_value({numeral}, ','))"


def _parsed(text: str, formats: list[str]) -> str:
    """Parse a date in any of the formats, with the month's name in any known language."""
    day = f"try_strptime({text}, [{', '.join(map(literal, dict.fromkeys(formats)))}])"
    if named := [re.sub(r"%[bB]\.?", "<%m>", form) for form in formats if "%b" in form.lower()]:
        months = lexicon.month_numbers()
        word = rf"regexp_extract(lower({text}), '\pL{{3,}}')"
        place = f"list_position(string_split({literal(' '.join(months))}, ' '), {word})"
        number = f"{list(months.values())}[{place}]"
        numbered = rf"regexp_replace({text}, '\pL{{3,}}\.?', '<' || {number} || '>')"
        day = f"coalesce({day}, try_strptime({numbered}, [{', '.join(map(literal, named))}]))"
    # strptime reads "24" as the year 24, and words such as "epoch" as dates.
    return rf"if(year({day}) between 1000 and 9999 and regexp_matches({text}, '\d'), {day}, null)"
