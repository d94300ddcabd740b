"""Dates are read in the forms that people print, and day and month are never swapped."""

import pytest

from tests.sql.interpret.figures import Figures, Table

figures = Figures()

FIFTH_OF_MARCH = [
    "2024-03-05", "2024/3/5", "2024.3.5", "2024年3月5日", "2024 年 03 月 05 日",
    "２０２４年３月５日",
    "二〇二四年三月五日", "2024年3月5日9时30分（北京时间）", "2024-03-05T09:30:00Z", "05.03.2024",
    "5.3.2024", "05.03.2024 г.", "05.03.24", "5 марта 2024 года", "«05» марта 2024 г.",
    "5 Mar 2024", "05-MAR-24", "March 5, 2024", "Mar. 5th, 2024", "Tuesday, 5 March 2024",
    "5 Mar 2024¹", "5 mars 2024", "5. März 2024", "05 mrt. 24", "5 de marzo de 2024", "5 март 2024",
]  # fmt: skip
DATES = dict.fromkeys(FIFTH_OF_MARCH, "2024-03-05") | {
    "二〇二四年十月二十日": "2024-10-20", "二〇二四年十二月三十一日": "2024-12-31",
    "29.02.2024": "2024-02-29", "13/03/2024": "2024-03-13", "1/21/99": "1999-01-21",
    "03/03/2024": "2024-03-03", "1er août 2025": "2025-08-01", "03 avr. 25": "2025-04-03",
    "03-DÉC.-25": "2025-12-03",
}  # fmt: skip
TEXTS = [
    "05/03/2024", "29.02.2023", "03.13.2024", "2024-13-01", "2024年3月", "March 2024", "3月5日",
    "1.2.10", "10.11.12", "2021.4-2024.4", "2024-03-05至2024-04-05", "5 Market 2024", "1234-5-6",
]  # fmt: skip
ALONE = {text: figures.add({"A": [text]}) for text in [*DATES, *TEXTS]}


@pytest.mark.parametrize("text", DATES)
def test_a_date_is_read(text: str) -> None:
    assert figures.read(ALONE[text]) == [DATES[text]]


@pytest.mark.parametrize("text", TEXTS)
def test_an_ambiguous_partial_or_impossible_date_is_left_as_text(text: str) -> None:
    assert figures.read(ALONE[text]) == [None]


DAY_FIRST: Table = {"D": ["13/03/2024"]}
MONTH_FIRST: Table = {"M": ["03/13/2024"]}
CONTEXTS: dict[str, tuple[list[Table], str | None]] = {
    "the column": ([{"A": ["05/03/2024", "03/13/2024"]}, DAY_FIRST], "2024-05-03"),
    "the document": ([{"A": ["05/03/2024"]}, DAY_FIRST], "2024-03-05"),
    "a split document": ([{"A": ["05/03/2024"]}, DAY_FIRST, MONTH_FIRST], None),
    "a column of dates": ([{"Дата": ["10.11.12"]}], "2012-11-10"),
    "a column of classes": ([{"A": ["01.11.12", "85.42.11"]}], None),
    "Chinese may put a short year first": ([{"日期": ["24/03/05"]}], None),
}
IN_CONTEXT = {name: figures.add(*tables) for name, (tables, _) in CONTEXTS.items()}


@pytest.mark.parametrize("name", CONTEXTS)
def test_its_surroundings_settle_what_a_text_alone_cannot(name: str) -> None:
    assert figures.read(IN_CONTEXT[name])[0] == CONTEXTS[name][1]
