"""How far each table is to be trusted."""

import pytest

from tests.drawing import Document, Shard
from tests.drawing.unruled import HEADINGS, entries, unruled

UPPER = [["Item", "Store", "Count"], ["Bolts", "North", "12"], ["Nuts", "South", "30"]]
LOWER = [["Pins", "East", "7"], ["Rods", "West", "41"]]

shard = Shard()
plain = shard.add(lambda pen: pen.table(UPPER))
sparse = shard.add(lambda pen: pen.table([*UPPER, ["Pins", "", ""], ["Rods", "", ""]]))
joined = shard.broken_table(UPPER, LOWER)
bare = shard.add(lambda pen: unruled(pen, [HEADINGS, *entries(9, 0)], bold_rows=1))


def confidence(document: Document) -> float:
    [table] = document.rows_of("tables")
    return float(table["confidence"])


def test_a_full_closed_grid_on_one_page_is_beyond_doubt() -> None:
    assert confidence(plain) == 1


def test_blank_cells_cost_a_little() -> None:
    assert confidence(sparse) == pytest.approx(0.9 + 0.1 * 11 / 15, abs=0.001)


def test_a_join_costs_more_the_nearer_it_came_to_being_refused() -> None:
    odds_against = 1 / joined.link["score"] - 1
    assert confidence(joined) == pytest.approx(0.97 * (1 - odds_against / 2), abs=0.002)


def test_an_unruled_table_is_trusted_less_than_its_model_says() -> None:
    [fragment] = bare.rows_of("fragments")
    expected = 0.9 * fragment["is_right"] * (0.9 + 0.1 * 41 / 50)
    assert confidence(bare) == pytest.approx(expected, abs=0.001)
