import re
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

import tablemill as api
from tablemill.engine.sheets.readers.workbook import read_workbook
from tablemill.engine.sheets.sheet import cell_texts
from tablemill.engine.writers.table import CellValue
from tablemill.engine.writers.xlsx.tables import figure_of
from tests.jobs.sites import Site

FAULTS = Path(__file__).parents[2] / "faults" / "cells"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("formats") / "store")
    for name in "formats.xlsx", "formulas_unsaved.xlsx", "hidden_rows.xlsx", "merged.ods":
        shutil.copy(FAULTS / name, site.share)
    site.run("--format", "xlsx")
    return site


def cells_of(name):
    return f"cells join documents using (doc_id) where path like '%{name}'"


def test_text_is_what_the_sheet_shows_and_value_is_what_it_stores(site):
    query = f"select text, value, value_unit from {cells_of('formats.xlsx')} and row = 1"
    assert site.query(f"{query} and col > 0 order by col") == [
        ("00501", None, None),
        ("12.5%", Decimal("0.125"), "%"),
        ("$10.50", Decimal("10.5"), "$"),
        ("3.25 €", Decimal("3.25"), "€"),
    ]


def test_a_format_gives_a_fact_its_unit_and_does_not_scale_it(site):
    query = "select amount, unit from facts where path like '%formats.xlsx' and row = 1"
    assert site.query(f"{query} order by col") == [
        (Decimal("0.125"), "%"),
        (Decimal("10.5"), "USD"),
        (Decimal("3.25"), "EUR"),
    ]


def test_xlsx_output_stores_and_shows_the_same_numbers(site):
    [name] = (name for name in site.outputs() if re.match(r"formats.*xlsx$", name))
    [tab] = read_workbook(site.store / "output" / name)
    assert cell_texts(tab.sheet).to_pylist()[6:10] == ["00501", "0.125", "10.5", "3.25"]
    assert tab.shown.to_pylist()[7:10] == ["12.5%", "$10.50", "3.25 €"]


@pytest.mark.parametrize(
    ("text", "stored", "code"),
    [("1,235", "1234.6", "#,##0"), ("1,235", "1234567", "General"), ("-", "0", "General")],
)
def test_xlsx_output_gets_the_number_that_a_format_rounds_or_hides(text, stored, code):
    assert figure_of(text, CellValue(Decimal(stored), None, stored)) == (float(stored), code)


def test_formatted_columns_stay_numbers_in_arrow():
    [table] = api.read(FAULTS / "formats.xlsx")
    first = table.to_arrow().to_pylist()[0]
    assert (first["Postcode"], first["Rate"]) == ("00501", Decimal("0.125"))


def test_formulas_with_no_saved_result_make_the_document_partial(site):
    [(path, error)] = site.query("select path, error from documents where status <> 'ok'")
    assert path.endswith("formulas_unsaved.xlsx")
    assert "recalculate it and save it" in error


def test_hidden_rows_are_marked(site):
    query = f"select distinct sheet_row from {cells_of('hidden_rows.xlsx')} and is_hidden"
    assert site.query(f"{query} order by all") == [(3,), (4,)]


def test_merges_in_ods_name_the_columns(site):
    query = "select header from tables join documents using (doc_id) where path like '%.ods'"
    names = ["Town", "Plan/Units", "Plan/Cost", "Actual/Units", "Actual/Cost"]
    assert site.query(query) == [(names,)]
