"""One run over documents that each print their fields in another way."""

import io
from datetime import date
from decimal import Decimal

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.drawing.pen import HEIGHT, LEADING, LEFT, TOP, WIDTH, Pen
from tests.jobs.sites import Site

TEMPLATE = """
name = "fo\\"rms'; --"
start = "no"
files = "form *"
cell_keys = true
fields.no = { keys = "No", type = "integer", required = true }
fields."it's \\"{x}\\"" = { keys = "Title", until = "paragraph" }
fields.sum = { keys = "Sum", type = "number" }
fields.day = { keys = "Day", type = "date" }
"""
VIEW = '''records."fo""rms'; --"'''
SEE_THROUGH = Image.frombytes("RGBA", (2, 2), bytes(range(10, 250, 15)))


def lines(pen: Pen, *texts: str) -> None:
    for n, text in enumerate(texts):
        pen.text(LEFT, TOP + n * LEADING, text)


def scan(pen: Pen, color: str) -> None:
    pen.canvas.drawImage(ImageReader(Image.new("RGB", (9, 9), color)), 0, 0, WIDTH, HEIGHT)


def faults(pen):
    lines(pen, "Sum (EUR): 12.50", "No: x1", "Sum: 1,234", "Day: 01/02/2024")
    pen.text(LEFT, 300, "No: 2")
    pen.text(LEFT, 320, "Day: 5 Mar 2024")
    pen.text(LEFT, 340, "Day: 6 Mar 2024")


def one_a_page(pen):
    for number in range(1, 6):
        lines(pen, f"No: {number}", "Title: The same")
        pen.turn_page()


def cells(pen):
    pen.table([["No", "7"], ["Title:", "Lamps"], ["Sum", "5 kg"]])


def centred(pen):
    lines(pen, "No: 8")
    pen.text(LEFT + 40, 110, "Supply of lamps and poles for the")
    pen.text(LEFT, 118, "Title:")
    pen.text(LEFT + 40, 126, "northern streets")
    pen.text(LEFT, 150, "Buyer: the city")


def scanned(pen):
    scan(pen, "white")
    layer = pen.canvas.beginText(LEFT, HEIGHT - TOP)
    layer.setTextRenderMode(3)
    layer.textLine("No: 9")
    pen.canvas.drawText(layer)
    pen.turn_page()
    scan(pen, "blue")


def masked(pen):
    lines(pen, "No: 10")
    content = io.BytesIO()
    SEE_THROUGH.save(content, "PNG")
    pen.canvas.drawImage(ImageReader(content), LEFT, 400, 50, 70, mask="auto")


def blank(pen):
    lines(pen, "No:")


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layouts")
    drawings = (faults, one_a_page, cells, centred, scanned, masked, blank)
    for name, draw in {"other": cells, **{f"form {d.__name__}": d for d in drawings}}.items():
        draw(pen := Pen(folder / f"{name}.pdf"))
        pen.canvas.save()
    (folder / "t.toml").write_text(TEMPLATE)
    site = Site(folder, tmp_path_factory.mktemp("store"))
    site.run("--records", folder / "t.toml", "--format", "none")
    return site


def rows(site, name, columns="r.* exclude (record_id, doc_id, page)", view=VIEW):
    document = f"(select doc_id from documents where path = '{name}.pdf')"
    return site.query(f"select {columns} from {view} r where record_id ^@ {document}")


def test_whatever_a_record_cannot_take_is_rejected_with_a_reason(forms):
    assert rows(forms, "form faults") == [
        (None, None, Decimal("12.5"), "EUR", None),
        (None, None, None, None, None),
        (2, None, None, None, date(2024, 3, 5)),
    ]
    assert rows(forms, "form faults", "field, raw_text, reason", "records.rejects") == [
        ("no", None, "is required, but missing"),
        ("no", "x1", "is not a number"),
        ("sum", "1,234", "has an ambiguous decimal mark; set decimal_mark"),
        ("day", "01/02/2024", "is an ambiguous date; set format"),
        ("day", "6 Mar 2024", "is given again, with another value"),
    ]


def test_a_key_without_a_value_counts_as_missing(forms):
    assert rows(forms, "form blank", "reason", "records.rejects") == [("is required, but missing",)]


def test_keys_that_open_every_page_are_no_running_header(forms):
    assert [row[:2] for row in rows(forms, "form one_a_page")] == [
        (number, "The same") for number in range(1, 6)
    ]


def test_keys_are_read_in_ruled_cells(forms):
    assert rows(forms, "form cells") == [(7, "Lamps", 5, "kg", None)]


def test_a_key_may_be_centred_beside_its_value(forms):
    title = "Supply of lamps and poles for the northern streets"
    assert rows(forms, "form centred") == [(8, title, None, None, None)]


def test_a_template_reads_only_its_own_files(forms):
    assert rows(forms, "other") == []


def test_a_scan_is_an_attachment_unless_it_lies_behind_text(forms):
    [(page, file)] = rows(forms, "form scanned", "page, file", "records.images")
    assert (page, Image.open(forms.store / file).getpixel((0, 0))) == (2, (0, 0, 255))


def test_a_picture_keeps_its_transparency(forms):
    [(file,)] = rows(forms, "form masked", "file", "records.images")
    assert Image.open(forms.store / file).tobytes() == SEE_THROUGH.tobytes()
