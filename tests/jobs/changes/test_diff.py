import json

import duckdb
import openpyxl
import pytest

import tablemill as api
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

STOCK = "Depot,In,Out\nNorth,10,4\nSouth,7,2\nWest,5,1\n"


def diff(site: Site, *flags: object) -> list[str]:
    result = tablemill("diff", site.store, *flags)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def test_diff_lists_what_came_went_and_changed(site):
    for name in ("stock.csv", "gone.csv", "same.csv"):
        (site.share / name).write_text(STOCK + f"{name},1,1\n")
    site.run()
    (site.share / "gone.csv").unlink()
    (site.share / "new.csv").write_text(STOCK)
    edited = STOCK.replace("South,7", "East,3,3\nSouth,8")
    (site.share / "stock.csv").write_text(edited + "stock.csv,1,1\n")
    site.run()
    assert diff(site) == [
        "Run 2",
        "missing: gone.csv",
        "added: new.csv",
        "changed: stock.csv",
        '  table 1, row added: "East | 3 | 3"',
        '  table 1, row "South", column "In": "7" -> "8"',
        "Since run 1: 1 document added, 1 document changed, 1 document missing",
    ]
    assert site.query("""
        select run_id, path, row_label, column_name, old_text, new_text
        from changes where kind = 'cell_changed'
    """) == [(2, "stock.csv", "South", "In", "7", "8")]

    site.run()
    assert diff(site) == ["Since run 2: no changes"]
    listed = json.loads("".join(diff(site, "--since", 1, "--format", "json")))
    assert listed == [change._asdict() for change in api.diff(site.store, since=1)]
    assert len(listed) == 5
    assert "has no run 9" in tablemill("diff", site.store, "--since", 9).output


def test_the_run_that_takes_over_a_dead_runs_shards_records_their_changes(site, monkeypatch):
    (site.share / "stock.csv").write_text(STOCK)
    site.run()
    (site.share / "stock.csv").write_text(STOCK.replace("10", "=1+\u202e1"))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("tablemill.jobs.run.record_run", lambda *_: 1 / 0)
        site.run()
    assert len(site.shards()) == 2
    site.run()
    assert diff(site)[2].startswith('  table 1, row "North", column "In": "10" -> "=1+')
    assert "\u202e" not in diff(site)[2]
    assert ",10,'=1+" in diff(site, "--format", "csv")[2]


def test_diff_lists_a_change_that_a_format_rounds_away_and_not_a_new_format(site):
    for north, south_format in ((1234.5, "General"), (1234.9, "0.0%")):
        book = openpyxl.Workbook()
        for row in (["Depot", "In"], ["North", north], ["South", 0.25], ["West", 3]):
            book.active.append(row)
        book.active["B2"].number_format, book.active["B3"].number_format = "#,##0", south_format
        book.save(site.share / "stock.xlsx")
        site.run()
    assert diff(site)[2:-1] == ['  table 1, row "North", column "In": "1234.5" -> "1234.9"']


def test_a_moved_document_is_one_change(site):
    (site.share / "a.csv").write_text(STOCK)
    site.run()
    (site.share / "a.csv").rename(site.share / "b.csv")
    site.run()
    assert diff(site)[1:-1] == [f'moved: b.csv: "{site.share}/a.csv" -> "{site.share}/b.csv"']


def test_changes_are_kept_for_thirty_days(site):
    for name in ("a.csv", "b.csv"):
        (site.share / name).write_text(STOCK + f"{name},1,1\n")
        site.run()
    with duckdb.connect(site.store / "catalog.duckdb") as db:
        db.execute("update runs set started = started - to_days(if(run = 1, 31, 29))")
    site.run()
    assert site.query("select run_id, path from changes") == [(2, "b.csv")]
    assert "1 run are left out" in tablemill("diff", site.store, "--since", 0).stderr
