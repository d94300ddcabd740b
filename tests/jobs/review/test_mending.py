import tarfile
from pathlib import Path

import pytest

from tablemill.jobs.errors import JobError
from tablemill.jobs.parser.supervisor import Supervisor
from tablemill.jobs.review.mending import entries, mend
from tablemill.jobs.stages.relations import DERIVED, SCHEMAS
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tests.jobs.test_corrections import draw

pytestmark = pytest.mark.system  # many whole runs

ROWS = [["Item", "Cost"], ["bolts", "12"], ["nuts", "7"], ["pins", "3"]]
CELL = {"kind": "cell", "row": 1, "col": 1, "text": "1,250"}
CORRECTED = """
    select number, row, col, row_span, col_span, text
    from cells join tables using (table_id, doc_id) join documents using (doc_id)
    where is_corrected and path = '{}' order by all
"""


def three_tables(pen):
    for top in (100, 300, 500):
        pen.table(ROWS, top)


def opened(site):
    site.run("--format", "csv,docx")
    return Store.existing(site.store), dict(site.query("select path, doc_id from documents"))


def test_corrections_of_tables_show_at_once_and_follow_their_table_when_it_is_renumbered(site):
    draw(site, "a.pdf", three_tables)
    (site.share / "b.csv").write_text("Item,Cost\nbolts,12\nnuts,7\npins,3\n")
    store, ids = opened(site)
    store.corrections.write_text("# Ask Accounts first.\n")
    edits = [
        CELL,
        {"kind": "unit", "text": "USD thousands"},
        {"kind": "merge", "row": 2, "col": 0, "row_span": 2, "col_span": 1},
    ]
    add = [*(edit | {"table": 2} for edit in edits), {"kind": "header", "table": 3, "rows": 2}]
    assert mend(store, ids["a.pdf"], add, []) == (True, "Saved.", [])
    assert mend(store, ids["b.csv"], [edit | {"table": 1} for edit in edits], []).is_applied
    corrected = [(1, 1, 1, 1, "1,250"), (2, 0, 2, 1, "nuts\npins")]
    assert site.query(CORRECTED.format("a.pdf")) == [(2, *cell) for cell in corrected]
    assert site.query(CORRECTED.format("b.csv")) == [(1, *cell) for cell in corrected]
    assert (
        site.query("select amount, unit from facts where text = '1,250'") == [(1250000, "USD")] * 2
    )
    assert sum(b"1,250" in content for content in site.outputs().values()) == 2

    drop = {"kind": "drop", "page": 1, "area": [0, 0, 595, 280]}
    assert mend(store, ids["a.pdf"], [{"kind": "checked", "table": 3}, drop], []).unapplied == []
    assert site.query(CORRECTED.format("a.pdf")) == [(1, *cell) for cell in corrected]
    assert site.query("select number, header_rows from tables where is_checked") == [(2, 2)]
    assert site.run().startswith("0 documents")

    header = {"kind": "header", "table": 2, "rows": 2}
    mend(store, ids["a.pdf"], [{"kind": "drop", "table": 1}], [header])
    own = f"select number, header_rows, is_checked from tables where doc_id = '{ids['a.pdf']}'"
    assert site.query(own) == [(2, 1, False)]
    assert sum(b"1,250" in content for content in site.outputs().values()) == 1
    assert store.corrections.read_text().startswith("# Ask Accounts first.\n")


def test_a_save_during_a_run_waits_for_the_next_and_a_bad_entry_is_not_saved(site):
    draw(site, "a.pdf", three_tables)
    store, ids = opened(site)
    doc_id, cell = ids["a.pdf"], CELL | {"table": 1}
    for bad, message in [
        (cell | {"table": 9}, "no table 9"),
        (cell | {"row": 9}, "outside"),
        (cell | {"text": 5}, "`text` must be"),
        ({"kind": "erase"}, "kind must be"),
    ]:
        with pytest.raises(JobError, match=message):
            mend(store, doc_id, [cell, bad], [])
    assert entries(store, doc_id) == []

    with store.locked():
        assert not mend(store, doc_id, [cell], []).is_applied
        noted = store.corrections.read_text().replace("row = 1", "row = 1  # see the invoice")
        store.corrections.write_text(noted + "# The end.\n")
        mend(store, doc_id, [cell | {"text": 'say "9"'}, cell | {"table": 2, "was": "13"}], [])
    assert store.corrections.read_text().startswith("# see the invoice\n# The end.\n")
    assert [entry["was"] for entry in entries(store, doc_id)] == ["12", "13"]

    assert "table 2, row 1, col 1 is not applied: no cell there" in site.run()
    assert site.query(CORRECTED.format("a.pdf")) == [(1, 1, 1, 1, 1, 'say "9"')]

    (site.share / "a.pdf").unlink()  # only an area needs the source
    assert mend(store, doc_id, [], entries(store, doc_id)) == (True, "Saved.", [])
    assert site.query(CORRECTED.format("a.pdf")) == []
    area = {"kind": "drop", "page": 1, "area": [0, 0, 595, 280]}
    assert "is gone or has changed" in mend(store, doc_id, [area], []).message


def three_pages(pen):
    for _ in range(2):
        three_tables(pen)
        pen.canvas.showPage()
    three_tables(pen)


def test_an_area_has_only_its_page_parsed_and_gives_the_rows_of_a_full_parse(site, monkeypatch):
    draw(site, "a.pdf", three_pages)
    store, ids = opened(site)
    asked, ask = [], Supervisor.ask

    def noting(self, request, options):
        asked.append(request.selection)
        return ask(self, request, options)

    def state():
        with open_catalog(store) as db:
            names = [*SCHEMAS, *DERIVED, "(select recipe, unapplied from ledger.documents)"]
            return [db.sql(f"from {name}").fetchall() for name in names], site.outputs()

    monkeypatch.setattr(Supervisor, "ask", noting)
    untouched = state()
    blank = {"kind": "drop", "page": 3, "area": [0, 0, 20, 20]}
    drop = {"kind": "drop", "page": 1, "area": [0, 0, 595, 280]}
    table = {"kind": "table", "page": 2, "area": [0, 280, 595, 700], "columns": [150]}
    mend(store, ids["a.pdf"], [blank, drop], [])
    [unapplied] = mend(store, ids["a.pdf"], [table], []).unapplied
    assert "on page 3" in unapplied
    mended, saved = state(), store.corrections.read_text()
    assert mended != untouched

    assert mend(store, ids["a.pdf"], [], [blank, drop, table]) == (True, "Saved.", [])
    assert state() == untouched
    assert [[pages.start for pages in own] for own in asked] == [[1, 3], [2], [1, 2, 3]]

    store.corrections.write_text(saved)
    assert "1 document, 3 pages" in site.run()
    assert state() == mended


def test_a_store_of_the_first_format_is_refused_with_the_remedy(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "store/old_stores/format_1.tar.xz") as tar:
        tar.extractall(tmp_path, filter="data")
    store = Store.existing(tmp_path / "store")
    with pytest.raises(JobError, match="Run the job once"):
        entries(store, "any")
    with pytest.raises(JobError, match="Run the job once"):
        mend(store, "any", [], [])
