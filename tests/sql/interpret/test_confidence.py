"""How far each table is to be trusted, and why not."""

from tablemill.jobs.training.soundness import Truth
from tests.drawing import Shard
from tests.drawing.unruled import HEADINGS, entries, unruled

STOCK = [["Item", "Store", "Count"], ["Bolts", "North", "12"], ["Nuts", "South", "30"]]
MORE = [["Pins", "East", "7"], ["Rods", "West", "41"]]

shard = Shard()
plain = shard.add(lambda pen: pen.table(STOCK + MORE))
bare = shard.add(lambda pen: unruled(pen, [HEADINGS, *entries(9, 0)], bold_rows=1))
misadded = shard.add(lambda pen: pen.table([*STOCK, *MORE, ["Total", "", "190"]]))


def as_cells(rows):
    return [
        {"row": row, "col": col, "text": text}
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
    ]


def test_plain_tables_are_trusted_with_or_without_rules():
    for document in (plain, bare):
        [table] = document.rows_of("tables")
        assert table["confidence"] >= 0.9
        assert table["doubts"] == []


def test_a_table_whose_total_is_wrong_is_not_trusted_and_says_so():
    [table] = misadded.rows_of("tables")
    assert table["confidence"] < 0.9
    assert table["doubts"] == ["its totals do not add up"]


def test_training_calls_a_whole_table_sound_and_a_scrap_or_a_false_one_unsound():
    truth = Truth([{"pages": [1], "cells": as_cells(STOCK + MORE)}])
    assert truth.is_sound([1], as_cells(STOCK + MORE)) is True
    assert truth.is_sound([1], as_cells(STOCK)) is False
    assert truth.is_sound([2], as_cells(STOCK + MORE)) is False


def test_training_does_not_judge_by_a_table_marked_ignore():
    truth = Truth([{"pages": [1], "cells": as_cells(STOCK + MORE), "ignore": True}])
    assert truth.is_sound([1], as_cells(STOCK)) is None
