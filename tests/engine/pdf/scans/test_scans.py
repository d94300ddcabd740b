import sys

import onnx
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw

import tablemill
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tablemill.models.recognition import find_model
from tests.drawing import LEFT, TOP, Pen
from tests.drawing.scanner import bind, paste, scan, scanned
from tests.jobs.sites import Site
from tests.jobs.sites import tablemill as command

pytestmark = pytest.mark.system

ROWS = [
    ["Item", "Count", "Amount"],
    ["Steel pipe", "1", "1,250.00"],
    ["Copper wire", "-", "87.40"],
    ["Total", "<", "1,337.40"],
]
TEXTS = [text for row in ROWS for text in row if text != "<"]
PAGES = "select path, page, pages.status from pages join documents using (doc_id) order by all"


def drawn(folder, draw=lambda pen: pen.table(ROWS)):
    pen = Pen(folder / "drawn.pdf")
    draw(pen)
    pen.canvas.save()
    return folder / "drawn.pdf"


def picture(source, skew=0.0):
    return scanned(pypdfium2.PdfDocument(source)[0], skew)


def texts(table):
    return [cell.text for cell in table.cells]


@pytest.mark.parametrize("skew", [0.4, -3.5, 91, 179])
def test_a_skewed_or_turned_scan_keeps_its_spans_lone_digits_and_dashes(tmp_path, skew):
    [table] = tablemill.read(scan(drawn(tmp_path), tmp_path / "scan.pdf", {1: skew}), ocr=True)
    assert texts(table) == TEXTS
    assert [cell.text for cell in table.cells if cell.col_span == 2] == ["Total"]


@pytest.mark.parametrize(("grey", "dashes"), [(0.75, []), (0, [3, 2]), (0, [40, 3])])
def test_faint_dashed_and_broken_rules_make_a_grid(tmp_path, grey, dashes):
    def draw(pen):
        pen.canvas.setStrokeGray(grey)
        pen.canvas.setDash(dashes)
        pen.table(ROWS)

    file = scan(drawn(tmp_path, draw), tmp_path / "scan.pdf", {1: 1})
    assert list(map(texts, tablemill.read(file, ocr=True, tables="ruled"))) == [TEXTS]


@pytest.mark.parametrize("shape", ["ellipse", "rectangle"])
def test_a_red_seal_is_taken_out_and_red_figures_are_kept(tmp_path, shape):
    def draw(pen):
        pen.table([*ROWS, ["Loss", "2", ""]])
        pen.canvas.setFillColorRGB(0.9, 0, 0)
        pen.text(LEFT + 280, TOP + 89, "45.10")

    page = picture(drawn(tmp_path, draw))
    seal = Image.new("RGB", page.size, "white")
    getattr(ImageDraw.Draw(seal), shape)((230, 170, 560, 500), outline=(235, 60, 70), width=10)
    ImageDraw.Draw(seal).regular_polygon((395, 320, 60), 5, fill=(235, 60, 70))
    bind([ImageChops.multiply(page, seal)], tmp_path / "scan.pdf")
    [table] = tablemill.read(tmp_path / "scan.pdf", ocr=True)
    assert texts(table) == [*TEXTS, "Loss", "2", "45.10"]


def test_a_scanned_table_is_joined_across_pages(tmp_path):
    source = drawn(tmp_path, lambda pen: pen.broken_table(ROWS[:3], [ROWS[0], ROWS[3]]))
    [table] = tablemill.read(scan(source, tmp_path / "scan.pdf", {1: 1, 2: -1}), ocr=True)
    assert (table.pages, texts(table)) == ([1, 2], TEXTS)


def test_a_hidden_text_layer_is_trusted_and_the_picture_gives_the_rules(tmp_path):
    page = picture(drawn(tmp_path))

    def draw(pen):
        paste(pen.canvas, page)
        layer = pen.canvas.beginText()
        layer.setTextRenderMode(3)
        pen.canvas.drawText(layer)
        pen.canvas.setStrokeAlpha(0)
        pen.table([["Article", *ROWS[0][1:]], *ROWS[1:]])

    [table] = tablemill.read(drawn(tmp_path, draw), ocr=True, tables="ruled")
    assert texts(table) == ["Article", *TEXTS[1:]]


def test_adding_ocr_to_a_store_redoes_only_the_documents_with_scans(tmp_path):
    site = Site(tmp_path / "share", tmp_path / "store")
    site.share.mkdir()
    cover = Image.linear_gradient("L").resize((800, 1100))
    bind([cover, picture(drawn(site.share))], site.share / "scan.pdf")
    site.run()
    assert site.statuses() == {"drawn.pdf": "ok", "scan.pdf": "partial"}
    for n_redone in (1, 0):
        site.run("--ocr")
        assert site.last_run()["documents"] == n_redone
    assert site.statuses() == {"drawn.pdf": "ok", "scan.pdf": "ok"}
    assert site.query(PAGES) == [
        ("drawn.pdf", 1, "ok"),
        ("scan.pdf", 1, "ocr"),
        ("scan.pdf", 2, "ocr"),
    ]


@pytest.mark.parametrize(("flag", "limit"), [("--ocr-timeout", 0.01), ("--ocr-memory", "1M")])
def test_a_scan_past_its_own_limit_costs_that_page_until_it_is_raised(tmp_path, flag, limit):
    def draw(pen):
        pen.table(ROWS)
        pen.canvas.showPage()
        paste(pen.canvas, page)

    site, page = Site(tmp_path / "share", tmp_path / "store"), picture(drawn(tmp_path))
    site.share.mkdir()
    drawn(site.share, draw)
    SUPERVISOR.dismiss()  # it may hold the model already
    tablemill.read(tmp_path / "drawn.pdf")  # loads the kernels and the table networks
    text_only = ("--max-memory", f"{(SUPERVISOR.start_child().memory() >> 20) + 30}M")
    assert f"raise {flag}" in site.run("--ocr", *text_only, flag, limit)
    assert site.query(PAGES) == [("drawn.pdf", 1, "ok"), ("drawn.pdf", 2, "needs_ocr")]
    site.run("--ocr", *text_only)
    assert site.query(PAGES) == [("drawn.pdf", 1, "ok"), ("drawn.pdf", 2, "ocr")]


def test_records_are_read_from_a_scan(tmp_path):
    def draw(pen):
        for number, line in enumerate(["Supplier: Harbour Foods", "Amount: 1,250.00"]):
            pen.text(LEFT, TOP + 20 * number, line)

    site, template = Site(tmp_path / "share", tmp_path / "store"), tmp_path / "bills.toml"
    template.write_text(
        'name = "bills"\n[fields.supplier]\nkeys = ["Supplier"]\n'
        '[fields.amount]\nkeys = ["Amount"]\ntype = "number"\n'
    )
    site.share.mkdir()
    scan(drawn(tmp_path, draw), site.share / "scan.pdf", {1: 1})
    site.run("--ocr", "--records", template)
    assert site.query("select supplier, amount from records.bills") == [("Harbour Foods", 1250)]


def test_a_blurred_scan_is_trusted_less_than_its_original(tmp_path):
    source = drawn(tmp_path)
    page = picture(source)
    bind([page.reduce(3).resize(page.size)], tmp_path / "scan.pdf")
    [original], [copy] = tablemill.read(source), tablemill.read(tmp_path / "scan.pdf", ocr=True)
    assert 0.5 < copy.confidence < original.confidence


def test_a_model_and_its_characters_are_taken_from_the_folder_that_the_user_names(tmp_path):
    model = onnx.load(find_model(None))
    [characters] = [entry.value for entry in model.metadata_props if entry.key == "character"]
    del model.metadata_props[:]
    onnx.save(model, tmp_path / "own.onnx")
    (tmp_path / "own.txt").write_text(characters.replace("S", "Ж"), "utf-8", newline="\r\n")
    file = scan(drawn(tmp_path), tmp_path / "scan.pdf", {1: 0})
    [table] = tablemill.read(file, ocr_model=tmp_path)
    assert texts(table) == [text.replace("S", "Ж") for text in TEXTS]


def test_a_wrong_model_stops_the_run_before_any_work(tmp_path):
    (tmp_path / "own.onnx").write_text("no model")
    result = command("run", drawn(tmp_path), "-o", tmp_path / "store", "--ocr-model", tmp_path)
    assert result.exit_code == 1
    assert "own.onnx is not a text recognition model" in result.output
    assert not (tmp_path / "store").exists()


def test_without_the_extra_the_run_stops_and_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    result = command("run", drawn(tmp_path), "-o", tmp_path / "store", "--ocr")
    assert result.exit_code == 1
    assert "pip install 'tablemill[ocr]'" in result.output
    assert not (tmp_path / "store").exists()
