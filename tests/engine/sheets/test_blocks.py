"""Invented Russian accounting sheets, of kinds that the models were not trained on."""

import os
import random
from pathlib import Path

import numpy as np
import pytest

from tablemill.engine.sheets.blocks import find_blocks
from tablemill.engine.sheets.links import find_links
from tablemill.engine.sheets.readers import read_tabs
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.surroundings import survey
from tablemill.models.runtime import FOLDER

ITEMS = ["Основные средства", "Запасы", "Дебиторская задолженность", "Денежные средства", "Прочее"]
DETAILS = [["Организация:", "ООО «Ромашка»"], ["ИНН:", "7701000000"], ["Единица:", "тыс. руб."]]
SIGNATURES = [["Руководитель", None, "_________"], [], ["Главный бухгалтер", None, "_________"]]
SEEDS = range(8)
FAULTS = Path(__file__).parents[2] / "faults"


def amounts(rng, count):
    return [round(rng.uniform(100, 900_000), 2) for _ in range(count)]


def balance_sheet(rng):
    rows = [["Наименование показателя", "Код", "На 31.12.2024", "На 31.12.2023"]]
    for section, title in enumerate(("I. Внеоборотные активы", "II. Оборотные активы"), 11):
        rows.append([title])
        lines = enumerate(rng.sample(ITEMS, rng.randint(3, 5)), 1)
        rows += [[item, section * 100 + 10 * k, *amounts(rng, 2)] for k, item in lines]
        rows.append(["Итого по разделу", section * 100, *amounts(rng, 2)])
    return [*rows, ["БАЛАНС", 1600, *amounts(rng, 2)]]


def trial_balance(rng, n_accounts):
    groups = ["Счёт", "Сальдо на начало", None, "Обороты", None, "Сальдо на конец", None]
    rows = [groups, [None, *["Дебет", "Кредит"] * 3]]
    for k in range(n_accounts):
        sides = [rng.choice(([value, None], [None, value])) for value in amounts(rng, 2)]
        rows.append([f"60.{k:02}, Поставщик {k}", *sides[0], *amounts(rng, 2), *sides[1]])
    return [*rows, ["Итого", *amounts(rng, 6)]]


def plan_and_fact(rng, title):
    rows = [[item, *amounts(rng, 3)] for item in ITEMS]
    return [[title, "План", "Факт", "Отклонение"], *rows, ["Итого", *amounts(rng, 3)]]


def framed(table):
    """Under a title and the company's details, and over the signatures. The table is at row 6."""
    return [["Отчётность за 2024 год"], [], *DETAILS, [], *table, [], [], *SIGNATURES]


def ranges(rows, kind="table"):
    return [block[1:5] for block in find_blocks(pack("Лист1", rows)) if block.kind == kind]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_balance_sheet_is_one_table_apart_from_its_details_and_signatures(seed):
    table = balance_sheet(random.Random(seed))
    assert ranges(framed(table)) == [(6, 0, 5 + len(table), 3)]
    assert (2, 0, 4, 1) in ranges(framed(table), "key_value")


@pytest.mark.parametrize("n_accounts", [5, 40, 3000])
def test_a_trial_balance_of_any_length_is_one_table(n_accounts):
    table = trial_balance(random.Random(n_accounts), n_accounts)
    assert ranges(framed(table)) == [(6, 0, 5 + len(table), 6)]


@pytest.mark.parametrize("seed", SEEDS)
def test_tables_side_by_side_are_two(seed):
    rng = random.Random(seed)
    pairs = zip(plan_and_fact(rng, "Доходы"), plan_and_fact(rng, "Расходы"), strict=True)
    rows = [[*left, None, *right] for left, right in pairs]
    assert ranges(framed(rows)) == [(6, 0, 12, 3), (6, 5, 12, 8)]


@pytest.mark.parametrize("seed", SEEDS)
def test_tables_that_touch_are_parted_at_the_second_header(seed):
    rng = random.Random(seed)
    rows = plan_and_fact(rng, "Доходы") + plan_and_fact(rng, "Расходы")
    assert ranges(framed(rows)) == [(6, 0, 12, 3), (13, 0, 19, 3)]


def test_other_headings_over_an_empty_corner_begin_another_table():
    rng = random.Random(0)
    upper = [[None, "План", "Факт", "Отклонение"], *plan_and_fact(rng, "")[1:]]
    lower = [[None, "Север", "Юг", "Восток"], *plan_and_fact(rng, "")[1:]]
    assert ranges([*upper, [], *lower]) == [(0, 0, 6, 3), (8, 0, 14, 3)]


def test_labels_and_amounts_with_many_empty_columns_between_are_one_table():
    rng, gap = random.Random(0), [None] * 5
    rows = [[f"Поставщик {k}", *gap, *amounts(rng, 1)] for k in range(30)]
    assert ranges([["Реестр"], [], ["Контрагент", *gap, "Сумма"], *rows]) == [(2, 0, 32, 6)]


def test_a_stray_remark_is_junk():
    table = plan_and_fact(random.Random(0), "Статья")
    table[2] += [None] * 5 + ["СВЕРИТЬ"]
    assert ranges(table) == [(0, 0, 6, 3)]
    assert ranges(table, "junk") == [(2, 9, 2, 9)]


def test_a_header_and_one_row_of_words_are_a_table():
    assert ranges([["Код", "Название", "Город"], ["А1", "Склад", "Тверь"]]) == [(0, 0, 1, 2)]


@pytest.mark.parametrize("seed", range(40))
def test_every_cell_is_in_a_block_and_no_tables_overlap(seed):
    rng = random.Random(seed)
    values = [None] * rng.randint(1, 12) + [1.5, 20, "слово", "Итого", "Ключ:", 2024]
    sheet = pack("", [rng.choices(values, k=rng.randint(0, 12)) for _ in range(rng.randint(0, 40))])
    blocks = find_blocks(sheet)
    for row, col in zip(sheet.rows, sheet.cols, strict=True):
        kinds = [b.kind for b in blocks if b.top <= row <= b.bottom and b.left <= col <= b.right]
        assert kinds
        assert kinds.count("table") <= 1


def test_a_longer_uniform_table_asks_the_model_nothing_more():
    def n_looks(n_rows):
        sheet = pack("", [["Статья", "План", "Факт"], *[["Запасы", 1.5, 2.5]] * n_rows])
        return len(find_links(sheet, survey(sheet)).features)

    assert n_looks(20_000) == n_looks(200) < 400


def blocks_in(name):
    [sheet] = [tab.sheet for tab in read_tabs(FAULTS / name)]
    return [block[:5] for block in find_blocks(sheet)]


def test_defined_tables_that_touch_are_two():
    found = blocks_in("rows/defined_tables_touching.xlsx")
    assert found == [("table", 0, 0, 6, 2), ("table", 0, 3, 3, 4)]


def test_the_cells_around_a_defined_table_are_still_cut():
    rng = random.Random(0)
    sheet = pack("", framed(plan_and_fact(rng, "Доходы") + plan_and_fact(rng, "Расходы")))
    blocks = find_blocks(sheet._replace(tables=np.array([[6, 0, 12, 3, 1]], np.int32)))
    assert [b[1:5] for b in blocks if b.kind == "table"] == [(6, 0, 12, 3), (13, 0, 19, 3)]
    assert ("key_value", 2, 0, 4, 1) in [block[:5] for block in blocks]


def test_a_list_in_one_column_is_a_table():
    assert blocks_in("headers/one_column.csv") == [("table", 0, 0, 18, 0)]
    assert ranges([["Перечень"], [], ["Статья"], *zip(ITEMS), [], ["Займы"]]) == [(2, 0, 9, 0)]


def test_lines_of_prose_are_no_list():
    assert not ranges([["Отчёт составлен по данным бухгалтерского учёта за прошлый год."]] * 5)


def test_a_line_of_keys_is_no_part_of_the_table_under_it():
    found = blocks_in("headers/account_line_above.xlsx")
    assert found == [("table", 1, 0, 7, 4), ("key_value", 0, 0, 0, 3)]


def test_an_upper_row_of_headings_is_no_line_of_keys():
    table = [["Статья", 2023, "Прогноз", 2024], *plan_and_fact(random.Random(0), "Название")]
    assert ranges(table) == [(0, 0, 7, 3)]


def test_a_link_model_that_was_replaced_is_read_again(tmp_path):
    sheet, model = pack("a", [["Item", "In", "Out"]] + [["a", 1, 2]] * 3), tmp_path / "own.onnx"
    model.write_bytes((FOLDER / "sheets/links.onnx").read_bytes())
    assert find_blocks(sheet, model)[0][:5] == ("table", 0, 0, 3, 2)
    model.write_bytes((FOLDER / "sheets/blocks.onnx").read_bytes())
    os.utime(model, (1, 1))
    with pytest.raises(Exception, match="invalid dimensions"):
        find_blocks(sheet, model)
