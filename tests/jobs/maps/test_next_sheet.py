from pathlib import Path

from tests.jobs.maps.loads import Loader, tablemill

ROWS = Path(__file__).parents[2] / "faults" / "rows"


def test_rows_that_go_on_in_the_next_sheet_load_with_the_first_sheets_layout(tmp_path):
    store = tmp_path / "store"
    tablemill("run", ROWS / "goes_on_in_next_sheet.xlsx", "-o", store, "--format", "none", "-j", 1)
    loader = Loader(store, tmp_path)
    loader.load((ROWS / "ledger.toml").read_text(encoding="utf-8"))
    assert loader.rows("select count(date), sum(amount) from data") == [(12, 1506)]
