"""A number is read exactly as printed, and whatever is not surely a quantity is left as text."""

import pytest

from tests.sql.interpret.figures import Figures, Table

figures = Figures()

NUMBERS = {
    "0": "0", "1,234.56": "1234.56", "1 234,56": "1234.56", "1.234,56": "1234.56",
    "1\u202f234\u00a0567": "1234567", "1,234,567": "1234567", "1.234.567": "1234567",
    "12,34,567.50": "1234567.5", "1’234.50": "1234.5", "1'200.–": "1200", "0,125": "0.125",
    ".5": "0.5", "１２．５％": "12.5 %", "−5": "-5", "+5": "5", "- 10,5": "-10.5",
    "(1,200.00)": "-1200", "1,200.50-": "-1200.5", "(12.5)%": "-12.5 %", "(12.5%)": "-12.5 %",
    "$(1,200)": "-1200 $", "-$3": "-3 $", "¥3.5": "3.5 ¥", "SGD 15,450.75": "15450.75 SGD",
    "$5 million": "5 $ million", "195.6万元": "195.6 万元", "8分": "8 分", "30元/人": "30 元/人",
    "1 500 тыс. руб.": "1500 тыс. руб.", "2.5 kg": "2.5 kg", "120 m²": "120 m²",
    "250.00 DR": "250 DR", "1,234.5¹": "1234.5", "345²": "345", "3,4 *": "3.4", "12.5[1]": "12.5",
    "1,200.5 (a)": "1200.5", "42.": "42", "0.1234567891000": "0.1234567891",
    "9" * 28 + ".5": "9" * 28 + ".5",
}  # fmt: skip
TEXTS = [
    "", "-", "—", "1,234", "1.234", "10³", "2⁸", "1.2×10³", "1E5", "m²", "△500", "▲1.5", "5-10",
    "3至5年", "≥32", "1, 2", "1,2,3", "1、2", "1/2", "½", "1:2", "1.2.3", "8.2(1)", "10.7-（1）",
    "(1)", "1)", "（30分）", "1\n2", "5楼", "4a", "2024年", "2024 г.", "007", "13812345678",
    "+7 495 1234567", "021-57475621", "6222020200112233445", "6222 0202 0011", "192.168.1.1",
    "$12⁹⁹", "12.⁵⁰", "(5", "--5", "0.12345678901", "9" * 29 + ".5",
]  # fmt: skip
ALONE = {text: figures.add({"A": [text]}) for text in [*NUMBERS, *TEXTS]}


@pytest.mark.parametrize("text", NUMBERS)
def test_a_number_is_read_exactly_with_its_unit_beside_it(text: str) -> None:
    assert figures.read(ALONE[text]) == [NUMBERS[text]]


@pytest.mark.parametrize("text", TEXTS)
def test_what_is_not_surely_one_number_has_no_value(text: str) -> None:
    assert figures.read(ALONE[text]) == [None]


POINTS: Table = {"P": ["0.5"]}
COMMAS: Table = {"C": ["0,125"]}
CONTEXTS: dict[str, tuple[list[Table], list[str | None]]] = {
    "the column comes first": ([{**POINTS, "A": ["1,234", "0,125"]}], ["1.234", "0.125"]),
    "then the table": ([{**COMMAS, "A": ["1.234"]}, POINTS], ["1234"]),
    "then the document": ([{"A": ["1,234"]}, POINTS], ["1234"]),
    "Chinese has a decimal point": ([{"数量": ["1,234", "1.234"]}], ["1234", "1.234"]),
    "English has a thousands comma": ([{"Amount": ["5,000", "950"]}], ["5000", "950"]),
    "English leaves a point open": ([{"Amount": ["5.000", "950"]}], [None, "950"]),
    "Latin script proves nothing": ([{"Betrag": ["5,000"]}], [None]),
    "a total shows thousands": ([{"Betrag": ["5.000", "950", "5.950"]}], ["5000", "950", "5950"]),
    "a total shows decimals": ([{"Amount": ["1,250", "2", "3,250"]}], ["1.25", "2", "3.25"]),
    "Russian script proves nothing": ([{"Сумма": ["1,234"]}], [None]),
    "a split document proves nothing": ([{"A": ["1,234"]}, POINTS, COMMAS], [None]),
    "clauses do not vote": ([{"№": ["1.1"], "A": ["1,234"]}], [None]),
    "a list among decimals": ([{"A": ["1,2", "0.5", "0.25"]}], [None, "0.5", "0.25"]),
    "clauses by name": ([{"序号": ["1", "1.1"]}], ["1", None]),
    "clauses by depth": ([{"A": ["2.3", "2.3.1"]}], [None, None]),
    "clauses past nine": ([{"B": [], "A": ["1.9", "1.10"]}], [None, None]),
    "short decimals": ([{"B": [], "A": ["1.1", "1.2"]}], ["1.1", "1.2"]),
    "a bracket among amounts": ([{"A": ["(1)", "1,200.5"]}], ["-1", "1200.5"]),
    "a bracket among labels": ([{"A": ["1", "(1)", "(2)"]}], ["1", None, None]),
    "a row that numbers columns": ([{"B": ["(1)"], "A": ["(2)", "0.5"]}], [None, "0.5"]),
    "codes beside a padded one": ([{"A": ["000998", "600519"]}], [None, None]),
    "codes by name": ([{"Account No.": ["12345678"]}], [None]),
    "codes by a database's name": ([{"CONCEPT_CODE": ["94297009"]}], [None]),
    "clauses of a chapter": ([{"招标文件（第三章）": ["12.2"]}], [None]),
    "tax numbers": ([{"ИНН": ["7707083893"]}], [None]),
    "a telephone bill is no telephone": ([{"电话费": ["1200"]}], ["1200"]),
    "codes by label": ([{"B": ["电话", "预算"], "A": ["88886666", "500000"]}], [None, "500000"]),
    "sums under a code's name": ([{"Current account": ["1,200.5", "30"]}], ["1200.5", "30"]),
    "to date is no date": ([{"Year to date": ["30"]}], ["30"]),
    "an answer is no number sign": ([{"Yes": [], "No": ["12.5"]}], ["12.5"]),
    "a long amount": ([{"金额": ["13000000000"]}], ["13000000000"]),
}
IN_CONTEXT = {name: figures.add(*tables) for name, (tables, _) in CONTEXTS.items()}


@pytest.mark.parametrize("name", CONTEXTS)
def test_its_surroundings_settle_what_a_text_alone_cannot(name: str) -> None:
    assert figures.read(IN_CONTEXT[name]) == CONTEXTS[name][1]
