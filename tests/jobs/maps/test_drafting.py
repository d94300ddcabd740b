import tomllib
from datetime import date

import pytest

from tablemill.jobs.maps.headers import ranked
from tests.jobs.maps.loads import ODD_HEADER, Loader


def test_one_draft_loads_a_ledger_from_its_layouts_in_three_languages(loader):
    result = loader.draft("date, account, debit, credit")
    assert "nothing matches credit, which will be NULL" in result.stderr
    assert "Left out, with only date" in result.stderr
    loader.load(result.stdout)
    assert loader.rows("select date, account, debit, credit from data where source_row = 1") == [
        (date(2025, 2, 3), "51", 7.25, 1.5),
        (date(2025, 4, 1), "1", 3, None),
        (date(2025, 3, 1), "1001", 5, 6),
    ]


def test_monthly_reports_get_their_month_and_a_close_call_is_noted(sample, tmp_path):
    loader = Loader(sample.store, tmp_path)
    result = loader.draft("month，station，取水量")
    assert "took '本月/取水量', but '本年累计/取水量' fits about as well" in result.stderr
    loader.load(result.stdout)
    assert loader.rows("select month(month), count(取水量) from data group by all order by 1") == [
        (1, 5),
        (2, 5),
        (3, 5),
    ]


def test_a_header_full_of_quotes_survives_the_draft(loader):
    loader.load(loader.draft(ODD_HEADER.partition(";")[0]).stdout)
    assert [row[0] for row in loader.rows("from data")] == ["No. 7", "none"]


def test_a_type_may_be_asked_for(loader):
    assert tomllib.loads(loader.draft("debit:text").stdout)["columns"] == {"debit": "text"}


@pytest.mark.parametrize(
    ("want", "status", "message"),
    [
        ("zebra", 1, "No table has a column like zebra"),
        (" , ", 2, "name some columns"),
        ("date, Date", 2, "another column is named 'Date'"),
        ("date:money", 2, "'money' is not one of"),
    ],
)
def test_a_want_that_cannot_be_met_is_explained(loader, want, status, message):
    result = loader.draft(want)
    assert result.exit_code == status
    assert message in result.stderr


@pytest.mark.parametrize(
    ("want", "header", "best"),
    [
        ("debit", ["Сальдо на начало/Дебет", "Обороты за период/Дебет"], "Обороты за период/Дебет"),
        ("opening debit", ["Обороты/Дебет", "Сальдо на начало/Дебет"], "Сальдо на начало/Дебет"),
        ("closing credit", ["期初余额/贷方", "期末余额/借方", "期末余额/贷方"], "期末余额/贷方"),
        ("сумма", ["Name", "Amount (USD)"], "Amount (USD)"),
        ("amount", ["Сумма НДС", "Сумма, руб."], "Сумма, руб."),
        ("account", ["Account name", "Account"], "Account"),
        ("recipient", ["Sender", "Recipeint"], "Recipeint"),
        ("date", ["Data", "Updated by"], None),
        ("credit", ["Кредиторская задолженность"], None),
        ("year 2024", ["Year 2023"], None),
    ],
)
def test_a_wanted_name_finds_its_header_and_no_lookalike(want, header, best):
    assert next((name for _, name in ranked(want, header)), None) == best
