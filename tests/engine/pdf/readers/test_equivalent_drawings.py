"""One table, drawn in many ways that look alike, gives one result."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from tests.drawing import Document, Shard

ROWS = [["Item", "Code", "Amount"], ["Rent", "A-11", "1,200.00"], ["Refund", "B-7", "-350.00"]]
WIDTH, HEIGHT = 110, 22  # of a cell
FOLDER = TemporaryDirectory()
SHARDS = [Shard("pdfium"), Shard("pdfplumber")]

SHOW = "BT /F 10 Tf {x} {y} Td ({text}) Tj ET"
DECOY = SHOW.replace("{text}", "999")
TEXTS = [
    SHOW,
    "BT /F 1 Tf 10 0 0 10 {x} {y} Tm [({text})] TJ ET",
    f"1 Tr 1 g {SHOW}",
    f"/Pattern cs /Gradient scn {SHOW}",
    f"7 Tr {SHOW} /Pattern cs /Gradient scn 0 0 595 842 re f",
    f"/Span <</ActualText ({{text}})>> BDC {SHOW} EMC",
    f"/OC /Off BDC {DECOY} EMC /OC /On BDC {SHOW} EMC",
    f"/OC /Off BDC {SHOW} EMC /OC /NotOff BDC {SHOW} EMC",
    f"{SHOW} /OC /Off BDC 1 g {{x}} {{y}} 90 10 re f EMC",
    f"q 7 Tr {DECOY} Q {SHOW}",
    f"q 3 Tr {SHOW} Q {SHOW}",
    f"{SHOW} 1 g {{x}} {{y}} 90 10 re f 0 g {SHOW}",
    f"q {{x}} {{y}} 90 2 re W n {SHOW} Q q {{x}} {{y}} 90 12 re W n {SHOW} Q",
    f"q {{x}} 0 12 842 re W n {SHOW} Q"
    f" q 1 0 0 1 12 0 cm {{x}} 0 90 842 re W n 1 0 0 1 -12 0 cm {SHOW} Q",
]
OVERLAYS = [
    "",
    "/Pattern cs /Tiles scn 0 0 595 842 re f",
    "20 20 555 802 re 30 30 535 782 re f*",
    "20 20 555 802 re 565 30 -535 782 re f",
]
CELLS = [(50 + WIDTH * col, 700 - HEIGHT * row) for row in range(3) for col in range(3)]
BOXES = " ".join(f"{x} {y} {WIDTH} {HEIGHT} re" for x, y in CELLS)
HOLES = " ".join(f"{x + 0.3} {y + 0.3} {WIDTH - 0.6} {HEIGHT - 0.6} re" for x, y in CELLS)
GRIDS = [
    f"{BOXES} S",
    f"/Pattern CS /Gradient SCN {BOXES} S",
    f"49.7 655.7 330.6 66.6 re {HOLES} f*",
]


def saved(name: str, content: str, in_form: bool = False, value: str = "") -> Path:
    """`value` goes into a form field without an appearance, in the last cell."""
    pdf = pikepdf.new()
    page = pdf.add_blank_page(page_size=(595, 842))
    on, off = (pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name)) for name in ("on", "off"))
    pdf.Root.OCProperties = Dictionary(OCGs=[on, off], D=Dictionary(OFF=[off]))
    blend = Dictionary(FunctionType=2, Domain=[0, 1], C0=[0, 0, 0.4], C1=[0.1, 0.3, 0.7], N=1)
    shading = Dictionary(
        ShadingType=2, ColorSpace=Name.DeviceRGB, Coords=[0, 0, 0, 842], Function=blend
    )
    tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 50, "YStep": 50}
    page.Resources = resources = Dictionary(
        Font=Dictionary(F=Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)),
        Properties=Dictionary(
            On=on, Off=off, NotOff=Dictionary(Type=Name.OCMD, VE=[Name.Not, off])
        ),
        Pattern=Dictionary(
            Gradient=Dictionary(PatternType=2, Shading=shading),
            Tiles=pdf.make_stream(b"0 0 1 1 re f", BBox=[0, 0, 50, 50], **tiling),
        ),
    )
    if in_form:
        form = pdf.make_stream(
            content.encode(), Subtype=Name.Form, BBox=[0, 0, 595, 842], Resources=resources
        )
        page.Resources, content = Dictionary(XObject=Dictionary(X=form)), "/X Do"
    if value:
        field = Dictionary(Subtype=Name.Widget, FT=Name.Tx, V=value, Rect=[272, 658, 378, 676])
        page.Annots = [pdf.make_indirect(field)]
        pdf.Root.AcroForm = Dictionary(Fields=page.Annots)
    page.Contents = pdf.make_stream(content.encode())
    pdf.save(path := Path(FOLDER.name, f"{name}.pdf"))
    return path


def table(ways: list[str], grid: str = GRIDS[0]) -> str:
    texts = [text for row in ROWS for text in row]
    cells = zip(ways, CELLS, texts, strict=True)
    drawn = [way.format(x=x + 5, y=y + 7, text=text) for way, (x, y), text in cells]
    return " ".join(f"q {part} Q" for part in [grid, *drawn])


def drawn_at_random(seed: int) -> Path:
    random = Random(seed)
    content = table(random.choices(TEXTS, k=len(CELLS)), random.choice(GRIDS))
    return saved(str(seed), f"{content} {random.choice(OVERLAYS)}", random.random() < 0.5)


def read_by_both(paths: list[Path]) -> list[Document]:
    return [shard.add(path) for shard in SHARDS for path in paths]


def with_last_cell(name: str, way: str, value: str = "") -> list[Document]:
    return read_by_both([saved(name, table([SHOW] * 8 + [way]), value=value)])


each = partial(pytest.mark.parametrize, "document")


@each(read_by_both([drawn_at_random(seed) for seed in range(30)]))
def test_equivalent_drawings_give_the_same_table(document: Document) -> None:
    assert document.grids == [ROWS]


@pytest.mark.parametrize(
    ("document", "shown"),
    [
        (document, shown)
        for way, shown in [
            (f"0 0 289.5 842 re W n {SHOW}", "-35…"),
            (f"0 0 295 842 re W n {SHOW}", "-350…"),
            (f"278.4 0 99 842 re W n {SHOW}", "…350.00"),
            (f"{SHOW} 1 g 289.5 660 40 14 re f", "-35…"),
        ]
        for document in with_last_cell(f"cut{len(SHARDS[0].sources)}", way)
    ],
)
def test_a_figure_that_shows_in_part_is_marked_as_cut(document: Document, shown: str) -> None:
    assert document.grids[0][-1][-1] == shown


@each(with_last_cell("field", "", "Итого 合计 1 200"))
def test_a_field_without_an_appearance_keeps_any_script(document: Document) -> None:
    assert document.grids[0][-1][-1] == "Итого 合计 1 200"


@each(read_by_both([saved("covered", table([SHOW] * 9) + " 1 g 0 0 595 842 re f")]))
def test_a_page_whose_text_is_all_hidden_is_not_ok(document: Document) -> None:
    [page] = document.rows_of("pages")
    assert (page["status"], page["reason"]) == ("needs_ocr", "all of its text is hidden")


WITHOUT_FONTS = """
import ctypes, sys, pathlib, pypdfium2
from pypdfium2 import raw
from tablemill.engine.pdf.readers import open_pdf

if sys.argv[1] == "without":
    raw.FPDF_DestroyLibrary()
    no_paths = (ctypes.POINTER(ctypes.c_char) * 1)()
    raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=no_paths))
for path in sys.argv[2:]:
    with open_pdf(pathlib.Path(path), "pdfium") as pdf:
        print(pdf.read(1).glyphs["code"].tolist())
"""


def test_the_same_characters_are_read_without_any_installed_font() -> None:
    cases = Path(__file__).parents[3] / "cases"
    names = ("rotate_90", "line_breaks", "vertical_header")
    paths = [path for name in names for path in cases.glob(f"{name}-*.pdf")]
    usual, bare = (
        subprocess.check_output([sys.executable, "-c", WITHOUT_FONTS, fonts, *paths]).splitlines()
        for fonts in ("with", "without")
    )
    assert len(usual) == 6
    assert [sorted(line[1:-1].split(b", ")) for line in bare] == [
        sorted(line[1:-1].split(b", ")) for line in usual
    ]
