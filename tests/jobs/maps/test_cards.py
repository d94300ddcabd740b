import pytest

from tablemill import sql
from tablemill.jobs.maps.cards import MAX_TOKENS, ListedTable, card_text, cards_of, count_tokens
from tests.jobs.sites import tablemill

CELLS = """
    create table cells as
    select
        'd' as doc_id, 't' as table_id, row, col, 1 as row_span, row || $text as text,
        null::integer as value, null::date as date,
        coalesce(['section', 'subtotal', 'total', 'header'][row % 10], 'body') as row_kind
    from range($n_rows) as _(row), range($n_cols) as __(col)
"""


def test_a_card_gives_the_place_the_columns_and_the_notable_rows(books):
    first, *rest = tablemill("cards", books.store, "--files", "*_EN.pdf").stdout.splitlines()
    assert first.endswith("-1: ledger_en.pdf, page 1")
    assert rest[:4] == [
        "Size: 4 columns; 5 body rows, 1 section row, 1 total row",
        "Columns:",
        "  Date: date, 60% filled: 2025-01-05 | 2025-01-07 | 2025-01-08",
        "  Account: text, 80% filled: 0150 | 0151 | 0152",
    ]
    assert {"  1 section: Petty cash:", "  7 total: Total | 31.50 | 4.25"} < set(rest)


def test_an_unknown_id_is_an_error(books):
    assert "There is no table 'x'" in tablemill("cards", books.store, "x").stderr


@pytest.mark.parametrize(
    ("n_rows", "n_cols", "text"),
    [
        (200_000, 2, "1.50"),
        (40, 300, "取水量"),
        (40, 30, "评审标准" * 999),
        (40, 30, "ёж\n\x1b" * 99),
    ],
    ids=["long", "wide", "Chinese essays", "control characters"],
)
def test_a_card_keeps_to_its_budget_and_still_shows_the_last_row(n_rows, n_cols, text):
    header = [f"{col}{text}" for col in range(n_cols)]
    table = ListedTable("d", "t", text, 1, [], text, "A1:B9", True, n_rows, 1, header, text, text)
    with sql.connect() as db:
        db.execute(CELLS, {"n_rows": n_rows, "n_cols": n_cols, "text": text})
        [card] = map(card_text, cards_of(db, [table]))
    assert count_tokens(card) <= MAX_TOKENS
    assert card.splitlines()[-1].startswith(f"  {n_rows - 1}: {n_rows - 1}")
    assert "\x1b" not in card
