"""The SQL expressions of one loaded column.

A column is known by its number until the last step, and the map's own words enter only as literals.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tablemill.jobs.cards.card import DASH
from tablemill.jobs.maps.records import SQL_TYPES, Layout, Source
from tablemill.jobs.patterns import value_group
from tablemill.jobs.store.paths import literal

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


@dataclass(frozen=True)
class Field:
    n: int
    name: str
    type: str
    layout: Layout

    @property
    def source(self) -> Source:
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
        cell = "{text: text, value: value, date: date, unit: value_unit}"
        return f"any_value({cell})\n            filter ({covers}) as {self.own_cell}"

    def filling(self) -> str:
        if self.name not in self.layout.fill_down:
            return f"{self.own_cell} as cell_{self.n}"
        handed_down = f"if(passed_over is null, {self.own_cell}, null)"
        return f"last_value({handed_down} ignore nulls) over above as cell_{self.n}"

    def conversion(self) -> str:
        return f"({self._value()})::{SQL_TYPES[self.type]} as value_{self.n}"

    def faults(self) -> Iterator[str]:
        """Each is a reason to reject the row, or NULL."""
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
        # The catalog comes first: a workbook's own 1.234 was never ambiguous.
        return f"coalesce({value}, if({self._is_ambiguous()}, {number}, null))" if mark else value
