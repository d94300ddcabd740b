"""Headers, groups and values of sheets as people save them."""

import csv
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow.compute as pc
import pytest
import xlsxwriter

import tablemill
from tablemill.engine.sheets.blocks import find_blocks
from tablemill.engine.sheets.extraction import extract_sheets
from tablemill.engine.sheets.readers import read_tabs
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tests.sql.interpret.pages import rows_of

FAULTS = Path(__file__).parents[2] / "faults"
Read = Callable[[str, str], list[dict[str, Any]]]

HEADERS = {
    "groups_blank": "Details/Date|Details/Code|Details/Description|Values/Amount|Values/Balance",
    "groups_repeated": "Town|Plan/Units|Plan/Cost|Actual/Units|Actual/Cost",
    "months_as_numbers": "Town|1|2|3|4",
    "number_in_corner": "0|Town|Units|Cost|Staff|Wages",
    "year_over_text": "district|2020",
    "years_with_point": "Town|2021.0|2022.0|2023.0|2024.0",
    "centred_groups": "Town|Plan/In|Plan/Out|Plan/Net|Actual/In|Actual/Out|Actual/Net",
    "first_row_pending": "Town|Units|Cost",
    "spaced_thousands": "column_1|Sent|Lost|Paid",
    "marked_figures": "column_1|Sent|Lost|Paid",
}
GROUPS = {
    "pivot_compact": ["East", "West"],
    "pivot_tabular_ru": ["Восток Итог", "Запад Итог"],
    "pivot_tabular_zh": ["东区 汇总", "西区 汇总"],
    "trial_balance": ["10", "60"],
    "trial_balance_by_client": [f"ООО Клиент {number}" for number in range(4)],
    "groups_below": ["East", "West"],
    "three_levels": ["East", "Alder", "Birch", "West"],
    "sum_by_chance": [],
    "parts_of_a_row": [],
    "clauses": [],
}
# Each ">" before a row is a step of its indent.
GRIDS = {
    "centred_groups": "||Plan|||Actual| / Town|In|Out|Net|In|Out|Net / Alder|9|4|5|8|6|2"
    " / Birch|7|4|3|9|1|8 / Cedar|6|2|4|7|2|5",
    "first_row_pending": "Town|Units|Cost / Alder|late|late / Birch|4|70 / Cedar|6|85 / Elm|2|31",
    "spaced_thousands": "|Sent|Lost|Paid / Alder|1\xa0200|2\xa0300|3\xa0400 / Birch|4|70|8"
    " / Cedar|6|85|9 / Elm|2|31|5",
    "marked_figures": "|Sent|Lost|Paid / Alder|<1|12*|5 kg / Birch|4|70|8 / Cedar|6|85|9"
    " / Elm|2|31|5",
    "groups_below": "Town|Units|Cost / >Alder|1|10 / >Birch|2|20 / East|3|30 / >Cedar|4|40"
    " / >Elm|5|50 / West|9|90 / Total|12|120",
    "three_levels": "Place|Units|Cost / East|10|100 / >Alder|3|30 / >>Mill|1|10 / >>Farm|2|20"
    " / >Birch|7|70 / >>Shop|7|70 / West|9|90 / >Cedar|4|40 / >Elm|5|50 / Total|19|190",
    "sum_by_chance": "Town|Units|Cost / Alder|3|30 / Birch|1|10 / Cedar|2|20 / Elm|9|90"
    " / Fir|4|40 / Oak|5|50 / Total|24|240",
    "parts_of_a_row": "Town|Units|Cost / East|3|30 / >Alder|1|10 / >Birch|2|20 / West|9|90"
    " / >Cedar|4|40 / North|8|80 / >Elm|5|50",
    "clauses": "Clause|Work|Units|Cost / 1|Dig|2|70 / 1.1|Fill|1|15 / 1.2|Level|1|20"
    " / 2|Pave|2|95 / 2.1|Seal|1|30 / 2.2|Mark|1|12",
}


def write_grid(path: Path, grid: str) -> Path:
    with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for row, (label, *others) in enumerate(rows_of(grid)):
            sheet.write(row, 0, label.lstrip(">"), book.add_format({"indent": label.count(">")}))
            sheet.write_row(row, 1, others)
    return path


@pytest.fixture(scope="module")
def read(tmp_path_factory: pytest.TempPathFactory) -> Read:
    """Convert every file in one shard, and give a file's rows of a relation."""
    folder = tmp_path_factory.mktemp("sheets")
    paths = [write_grid(folder / f"{name}.xlsx", grid) for name, grid in GRIDS.items()]
    for pattern in ("headers/*", "rows/*.xlsx", "cells/*.csv"):
        paths += FAULTS.glob(pattern)
    parts = [(path.stem, extract_sheets(read_tabs(path), find_blocks)) for path in paths]
    derived = derive(to_arrow(parts))
    return lambda name, relation: derived[relation].filter(pc.field("doc_id") == name).to_pylist()


def body_column(read: Read, name: str, col: int, field: str = "value") -> list[Any]:
    cells = read(name, "cells")
    return [cell[field] for cell in cells if (cell["col"], cell["row_kind"]) == (col, "body")]


@pytest.mark.parametrize(("name", "header"), HEADERS.items())
def test_a_column_is_named_for_every_level_of_its_headings(
    read: Read, name: str, header: str
) -> None:
    [table] = read(name, "tables")
    assert "|".join(table["header"]) == header


def test_a_first_row_of_words_stays_a_record(read: Read) -> None:
    assert body_column(read, "first_row_pending", 0, "text")[0] == "Alder"


def test_long_headings_head_their_columns(read: Read) -> None:
    assert read("groups_merged_long", "tables")[0]["header"][2] == "Visits/Other"
    assert read("one_long_heading", "tables")[0]["header"][3:] == ["Staff", "Wages"]


def test_a_trial_balance_has_a_header_row_for_each_level(read: Read) -> None:
    assert read("trial_balance_by_client", "tables")[0]["header_rows"] == 3


def test_a_table_that_goes_on_in_the_next_sheet_keeps_its_column_names(read: Read) -> None:
    first, second = read("goes_on_in_next_sheet", "tables")
    assert first["header"] == second["header"] == ["Date", "Description", "Amount", "Balance"]
    assert len(body_column(read, "goes_on_in_next_sheet", 2)) == 12


@pytest.mark.parametrize(("name", "groups"), GROUPS.items())
def test_groups_are_subtotals_only_if_they_add_up(read: Read, name: str, groups: list[str]) -> None:
    labels = [cell for cell in read(name, "cells") if cell["col"] == 0]
    assert [cell["text"] for cell in labels if cell["row_kind"] == "subtotal"] == groups
    assert read(name, "issues") == []


@pytest.mark.parametrize(
    ("name", "col", "total"),
    [
        ("pivot_compact", 1, 120),
        ("pivot_tabular_ru", 2, 120),
        ("pivot_tabular_zh", 2, 120),
        ("trial_balance", 1, 1000),
        ("trial_balance_by_client", 3, 132),
        ("three_levels", 2, 190),
    ],
)
def test_body_rows_add_up_to_the_total(read: Read, name: str, col: int, total: int) -> None:
    assert sum(filter(None, body_column(read, name, col))) == total
    assert read(name, "cells")[-1]["row_kind"] == "total"


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("pivot_compact", ["East", "Birch"]),
        ("pivot_tabular_ru", ["Восток", "Берёзов"]),
        ("trial_balance", ["60", "60.02"]),
        ("trial_balance", ["Итого"]),
        ("three_levels", ["East", "Alder", "Farm"]),
    ],
)
def test_a_members_path_names_its_groups(read: Read, name: str, path: list[str]) -> None:
    assert path in [row["row_path"] for row in read(name, "fact_rows")]


def test_eight_digits_under_date_are_a_date(read: Read) -> None:
    assert body_column(read, "compact_dates", 0, "date")[0] == date(2025, 3, 3)


def test_a_decimal_comma_needs_no_zero_before_it(read: Read) -> None:
    assert body_column(read, "no_zero_before_comma", 1)[1::2] == [Decimal("-0.01"), Decimal("0.5")]


def test_a_quoted_text_after_an_equals_sign_is_that_text(read: Read) -> None:
    assert body_column(read, "equals_quoted", 1, "text")[0] == "00045"
    assert body_column(read, "equals_quoted", 2)[0] == Decimal("10.5")


def test_very_long_names_head_series_that_start_late(tmp_path: Path) -> None:
    names = [f"Value of work {'in each sector, ' * 7}in region {n}" for n in range(4)]
    rows = [["", *names], ["Unit", *["$'000"] * 4], ["Frequency", *["Quarter"] * 4]]
    rows += [[f"{1900 + n}-06-30", n, *[n * 3 if n > 100 else ""] * 3] for n in range(120)]
    with (tmp_path / "series.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    [table] = tablemill.read(tmp_path / "series.csv")
    assert table.header[1].startswith(names[0])
