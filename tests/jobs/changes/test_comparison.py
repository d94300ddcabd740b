import random

import pytest

from tablemill.jobs.changes.comparison import TableText, compare_tables


def tables(text: str) -> list[TableText]:
    """A semicolon parts tables, a space rows, and a comma cells."""
    grids = [[row.split(",") for row in part.split()] for part in text.split(";")]
    return [
        TableText(number, None, None, None, tuple(rows[0]), tuple(zip(*rows, strict=True)))
        for number, rows in enumerate(grids, 1)
    ]


def differences(old: str, new: str) -> list[tuple]:
    found = compare_tables(tables(old), tables(new))
    return [(each.kind, each.row_label, each.old_text, each.new_text) for each in found]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("K,V a,1 b,2", "K,W,V a,9,1 b,8,2", [("column_added", None, None, "W")]),
        ("K,V a,1 b,2", "K,U a,1 b,2", [("cell_changed", "K", "V", "U")]),
        ("K,V a,1", "X,Y p,q; K,V a,1", [("table_added", None, None, "X | Y")]),
        ("K,V a,1; K,V b,2", "K,V b,2", [("table_removed", None, "K | V", None)]),
        ("N,K 1,a 2,b", "N,K 1,z 2,a 3,b", [("row_added", "z", None, "1 | z")]),
        ("K,V a,1 b,2 c,3", "K,V b,2 c,3 a,1", [("row_moved", "a", None, "a | 1")]),
        ("K,V,W a,1,2", "K,V,W b,1,2", [("cell_changed", "b", "a", "b")]),
        ("K,V a,1 a,1 a,1", "K,V a,1 a,1", [("row_removed", "a", "a | 1", None)]),
        (
            "K,V a,1 b,2",
            "K,V a,2 b,3",
            [("cell_changed", "a", "1", "2"), ("cell_changed", "b", "2", "3")],
        ),
        (
            "K,V p, x,1 q, r, x,2",
            "K,V p, x,2 q, r, x,1",
            [("cell_changed", "x", "1", "2"), ("cell_changed", "x", "2", "1")],
        ),
    ],
)
def test_an_edit_is_told_as_a_person_would_tell_it(old, new, expected):
    assert differences(old, new) == expected


def test_scattered_edits_of_a_long_table_are_found_exactly():
    dice = random.Random(0)
    old, new, expected = ["K,V"], ["K,V"], []
    for n in range(5000):
        value, luck = str(dice.randrange(9)), dice.random()
        old.append(f"k{n},{value}")
        new.append(f"k{n},{value}{'0' * (luck < 0.1)}")
        if luck < 0.1:
            expected.append(("cell_changed", f"k{n}", value, f"{value}0"))
        if dice.random() < 0.05:
            new.append(f"n{n},1")
            expected.append(("row_added", f"n{n}", None, f"n{n} | 1"))
    assert sorted(differences(" ".join(old), " ".join(new))) == sorted(expected)
