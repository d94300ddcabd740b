"""Which of a grid and the networks' table stands."""

from tablemill.engine.pdf.page_tables import find_page_tables
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.pdf.tables.reading import shipped_networks
from tablemill.engine.pdf.tables.regions import IN_TABLE, N_LINKS, SAME_TABLE
from tests.drawing import Pen


def test_a_doubtful_table_takes_no_closed_grids_place(tmp_path):
    pen = Pen(tmp_path / "boxed_rows.pdf")
    bottom = pen.table([["Product", "Date", "Approval"]], top=200)
    pen.table([["Alder", "June", "Granted"]], top=bottom + 6)
    pen.canvas.save()
    networks, asked = shipped_networks(), []

    def doubting(graph):
        asked.append(graph)
        odds = networks.regions(graph)
        odds[:4, IN_TABLE], odds[4:, IN_TABLE] = 0.1, -9
        odds[:, SAME_TABLE : SAME_TABLE + N_LINKS] = 5
        return odds

    with open_pdf(tmp_path / "boxed_rows.pdf", "pdfium") as pdf:
        found = find_page_tables(pdf.read(1), networks._replace(regions=doubting))
    assert asked
    assert [part.is_ruled for part in found.fragments] == [True, True]
