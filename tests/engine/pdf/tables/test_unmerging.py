from tests.drawing import LEFT, Pen, Shard

shard = Shard()


def unruled_first_column(pen: Pen, labels: dict[int, str]) -> None:
    """Three rows of 40 points. No rule crosses the first column, whose labels are by baseline."""
    pen.box(LEFT, 100, 180, 220)
    for row in range(3):
        pen.box(180, 100 + 40 * row, 300, 140 + 40 * row)
        pen.text(184, 124 + 40 * row, str(row + 7))
    for baseline, label in labels.items():
        pen.text(LEFT + 4, baseline, label)


RECORDS = shard.add(lambda pen: unruled_first_column(pen, {124: "A-1", 164: "B-2", 204: "C-3"}))
MERGE = shard.add(lambda pen: unruled_first_column(pen, {134: "Wages", 152: "and", 186: "tax"}))


def test_a_column_without_rules_keeps_each_records_own_text() -> None:
    assert RECORDS.grids == [[["A-1", "7"], ["B-2", "8"], ["C-3", "9"]]]


def test_a_label_that_merely_runs_through_several_rows_stays_one_merge() -> None:
    assert MERGE.tables[0].cells[0].row_span == 3
