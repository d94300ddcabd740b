import hashlib
from collections.abc import Callable

import pytest

from tablemill.jobs.corrections import Action, Correction, read_corrections
from tablemill.jobs.errors import JobError
from tests.drawing.pen import Pen
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

WHOLE_PAGE = (0, 0, 595, 842)
ENTRY = '[[join]]\ndocument = "a.pdf"\nsha256 = "0123456789abcdef"\npage = 2\n'
AREA = ENTRY.replace("join", "table") + "area = [10, 10, 90, 90]\n"
PAGES = "select path, pages from tables join documents using (doc_id) order by path, number"


def draw(site: Site, name: str, drawing: Callable[[Pen], object]) -> None:
    pen = Pen(site.share / name)
    drawing(pen)
    pen.canvas.save()


def correct(site: Site, action: str, name: str, page: int, area=None) -> None:
    file = site.share / name
    sha256 = hashlib.sha256(file.read_bytes() if file.exists() else b"").hexdigest()
    with (site.store / "corrections.toml").open("a") as corrections:
        corrections.write(Correction(Action(action), name, sha256, page, area).as_toml())


def test_each_kind_of_correction_is_honoured_and_redoes_only_its_document(site):
    for name in ("join.pdf", "drop.pdf", "same.pdf"):
        site.add(name, "word", n_pages=2)
    rows = [["Item", "Cost"], ["bolts", "12"], ["nuts", "7"]]
    draw(site, "split.pdf", lambda pen: pen.broken_table(rows, [["pins", "3"], ["nails", "9"]]))
    draw(site, "name.pdf", lambda pen: [pen.text(72, 300, "Total"), pen.text(300, 300, "none")])
    site.run()
    before = [("drop.pdf", [1]), ("drop.pdf", [2]), ("join.pdf", [1]), ("join.pdf", [2])]
    before += [("same.pdf", [1]), ("same.pdf", [2]), ("split.pdf", [1, 2])]
    assert site.query(PAGES) == before

    correct(site, "join", "join.pdf", 2)
    correct(site, "split", "split.pdf", 2)
    correct(site, "drop", "drop.pdf", 1, WHOLE_PAGE)
    correct(site, "table", "name.pdf", 1, (60, 280, 400, 310))
    assert site.run().startswith("4 documents")
    assert site.query(PAGES) == [
        *[("drop.pdf", [2]), ("join.pdf", [1, 2]), ("name.pdf", [1])],
        *[("same.pdf", [1]), ("same.pdf", [2]), ("split.pdf", [1]), ("split.pdf", [2])],
    ]
    assert site.query(
        "select joined, reasons[1] from page_links where reasons[1] like '%correction' order by 1"
    ) == [(False, "forbidden by a correction"), (True, "forced by a correction")]
    assert site.run().startswith("0 documents")

    (site.store / "corrections.toml").unlink()
    assert site.run().startswith("4 documents")
    assert site.query(PAGES) == before


def test_corrections_that_are_stale_or_match_nothing_are_reported(site):
    site.add("a.pdf", "old", n_pages=2)
    site.add("b.pdf", "word")
    site.run()
    correct(site, "drop", "a.pdf", 1, WHOLE_PAGE)
    correct(site, "join", "a.pdf", 2)
    site.add("a.pdf", "new", n_pages=2)
    correct(site, "drop", "b.pdf", 1, (0, 0, 9, 9))
    correct(site, "table", "b.pdf", 1, (9, 0, 19, 9))
    correct(site, "split", "b.pdf", 7)
    correct(site, "join", "typo.pdf", 2)
    for report in (site.run(), tablemill("status", site.store).output):
        assert report.count("a.pdf: the [[") == report.count("another version of the file") == 2
        assert report.count("b.pdf: the [[") == report.count("matches nothing") == 3
        assert "correction: typo.pdf: the store has no such document" in report
    assert site.query(PAGES) == [("a.pdf", [1]), ("a.pdf", [2]), ("b.pdf", [1])]


def test_a_mistake_stops_the_run_before_any_work(site):
    site.run()
    site.add("a.pdf", "word")
    (site.store / "corrections.toml").write_text(ENTRY.replace("page", "pgae"))
    assert "corrections.toml, line 1: [[join]] takes" in site.run(status=1)
    assert (site.statuses(), site.outputs()) == ({}, {})


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (ENTRY.replace("[[join]]", "[[jion]]"), "line 5: 'jion' starts no entry"),
        (ENTRY.replace("[[join]]", "[split]"), "line 5: 'split' starts no entry"),
        (ENTRY.replace("= 2", '= "2"'), "line 5: `page` must be"),
        (ENTRY.replace("= 2", "= true"), "line 5: `page` must be"),
        (ENTRY.replace("abcdef", ""), "line 5: `sha256` must be"),
        (ENTRY.replace('"a.pdf"', "a.pdf"), "at line 6"),
        (ENTRY.replace("join", "drop"), "line 5: `area` must be"),
        (AREA.replace("90]", "5]"), "line 5: `area` must be"),
        (ENTRY.replace("join", "split"), "line 5: this contradicts the [[join]] on page 2"),
        (AREA + AREA.replace("10,", "50,"), "line 10: this contradicts the [[table]]"),
        (AREA + AREA.replace("table", "drop"), "line 10: this contradicts the [[table]]"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, second, message):
    (tmp_path / "corrections.toml").write_text(ENTRY + second)
    with pytest.raises(JobError) as raised:
        read_corrections(tmp_path / "corrections.toml")
    assert message in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_with_lines_pasted_twice_is_read(tmp_path, encoding):
    (tmp_path / "corrections.toml").write_text(ENTRY * 2, encoding, newline="\r\n")
    assert read_corrections(tmp_path / "corrections.toml") == {
        "a.pdf": [Correction(Action.JOIN, "a.pdf", "0123456789abcdef", 2)]
    }
