"""A sum over `table_rows` is right, or the run says why it may not be."""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from tests.drawing.pen import Pen
from tests.jobs.sites import Site

FAULTS = Path(__file__).parents[2] / "faults"
SUMS = {
    "values/thousands.pdf": (4, 96_070),
    "values/with_total.pdf": (3, 95_950),
    "values/total_too_small.pdf": (3, 96_200),
    "values/total_named.csv": (4, 700),
    "values/merged_amount.xlsx": (4, 150),
    "values/wrong_total_in_billions.csv": (4, 8_000_000_010),
    "rows/payee_named_total.csv": (7, 294),
    "rows/payee_named_total.pdf": (7, 294),
    "rows/purpose_says_vsego.csv": (4, 105),
}
PROSE = {"point.pdf": "Die Miete stieg um 2.5% im Jahr.", "comma.pdf": "Sie stieg um 2,5% im Jahr."}


@pytest.fixture(scope="module")
def run(tmp_path_factory: pytest.TempPathFactory) -> tuple[Site, str]:
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("sums") / "store")
    for name in SUMS:
        shutil.copy(FAULTS / name, site.share)
    for name, sentence in {**PROSE, "open.pdf": "Siehe Abschnitt 2.5 im Bericht."}.items():
        pen = Pen(site.share / name)
        pen.text(72, 100, sentence)
        pen.table([["Ware", "Betrag"], ["Tee", "5,000"], ["Milch", "950"]], top=300)
        pen.canvas.save()
    return site, site.run("--format", "none")


def rows_and_sum(site: Site, name: str) -> tuple[int, Decimal]:
    [found] = site.query(
        "select count(*), sum(map_values(value)[-1]) "
        f"from table_rows join documents using (doc_id) where path = '{name}'"
    )
    return found


@pytest.mark.parametrize("name", SUMS)
def test_the_body_rows_add_up(run: tuple[Site, str], name: str) -> None:
    assert rows_and_sum(run[0], Path(name).name) == SUMS[name]


def test_prose_settles_the_decimal_mark(run: tuple[Site, str]) -> None:
    assert [rows_and_sum(run[0], name)[1] for name in PROSE] == [5950, 955]


def test_a_total_is_wrong_though_it_lies_among_its_items_or_in_the_billions(
    run: tuple[Site, str],
) -> None:
    assert run[0].query(
        "select path, expected from issues join documents using (doc_id) where kind = 'wrong_total'"
        " order by path"
    ) == [
        ("total_too_small.pdf", 96_200),
        ("wrong_total_in_billions.csv", Decimal("9993085260.09")),
    ]


def test_the_summary_counts_the_documents_with_ambiguous_figures(run: tuple[Site, str]) -> None:
    site, output = run
    notice, _ = output.splitlines()
    assert notice.startswith("Figures are ambiguous and have no value in 1 document. ")
    assert [path for path, _, _ in site.query(notice.split('"')[1])] == ["open.pdf"]
