import shutil

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

import tablemill
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tablemill.models.recognition import find_model
from tests.drawing import LEFT, TOP, Pen
from tests.drawing.pen import HEIGHT
from tests.drawing.scanner import scan
from tests.jobs.sites import Site

pytestmark = pytest.mark.system

RUSSIAN = [
    ["Наименование товара", "Количество", "Сумма"],
    ["Сервер HP ProLiant с диском", "3", "1 250,00"],
    ["Лицензия на программу", "0", "87,40"],
    ["Кабель медный, 10 кг", "6", "-"],
    ["Windows Server R2", "1", "306,03"],
    ["Новый Web-сервис", "комплект", "нет"],
]
CAPITALS = [["МАРКА", "СОРТ", "ОСТАТОК"], ["САХАР", "ЭКСТРА", "30"], ["ТОМАТ", "ВТОРОЙ", "6"]]
LOOK_ALIKES = [
    ["Наименование товара", "Код", "Сумма"],
    ["ОС Windows Server 2008 R2", "Е1О1", "1 000 000"],
    ["Насос Grundfos в сборе", "А101", "0"],
    ["Корпус ATX для ООО «Ромашка»", "В200", "600"],
    ["Накопитель Intel с SSD на 2 Тб", "К50", "30"],
]
ENGLISH = [
    ["Name of the supplier", "TYPE", "Amount"],
    ["Northern Steel and Wire Company", "COMPACT", "1,250.00"],
    ["Copper fittings for the workshop", "EACH", "87.40"],
    ["Delivery to the central warehouse", "BOX", "3"],
]
FEW_WORDS = [
    *ENGLISH,
    ["Joint stock company Ромашка", "МОСКВА", "10"],
    ["Assembly of the equipment on site", "Да", "6"],
]


def scan_of(rows, target, skew=0.7, spacing=0):
    """The font is embedded, because the pen draws Cyrillic in whichever one the machine has."""
    registerFont(TTFont("DejaVu", "DejaVuSans.ttf"))
    pen = Pen(target.with_suffix(".source"))
    pen.table([["", "", ""]] * len(rows), widths=[250, 120, 100])
    pen.canvas.setFont("DejaVu", 10)
    for number, row in enumerate(rows):
        for left, text in zip([4, 254, 374], row, strict=True):
            baseline = HEIGHT - TOP - 13 - 19 * number
            pen.canvas.drawString(LEFT + left, baseline, text, charSpace=spacing)
    pen.canvas.save()
    return scan(target.with_suffix(".source"), target, {1: skew})


def read_rows(file):
    [table] = tablemill.read(file, ocr=True)
    texts = [cell.text for cell in table.cells]
    return [texts[start : start + 3] for start in range(0, len(texts), 3)]


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH of a new parser."""
    folder, tesseract = tmp_path / "bin", shutil.which("tesseract")
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    SUPERVISOR.dismiss()
    yield folder, tesseract
    SUPERVISOR.dismiss()


@pytest.mark.parametrize("skew", [0.7, 91, 179])
def test_a_russian_scan_keeps_its_latin_words_digits_and_dashes(tmp_path, skew):
    assert read_rows(scan_of(RUSSIAN, tmp_path / "scan.pdf", skew)) == RUSSIAN


def test_russian_capitals_do_not_come_out_in_latin(tmp_path):
    assert read_rows(scan_of(CAPITALS, tmp_path / "scan.pdf")) == CAPITALS


def test_words_of_look_alikes_keep_their_alphabet_and_codes_their_letter_o(tmp_path):
    assert read_rows(scan_of(LOOK_ALIKES, tmp_path / "scan.pdf")) == LOOK_ALIKES


def test_an_english_page_keeps_its_few_russian_words_and_its_own_look_alikes(tmp_path):
    assert read_rows(scan_of(FEW_WORDS, tmp_path / "scan.pdf")) == FEW_WORDS


@pytest.mark.parametrize("spacing", [2, 4])
def test_letter_spaced_russian_is_read_upright(tmp_path, spacing):
    rows = [["Наименование", "Единица", "Всего"], *[["Лицензия", "штука", "7"]] * 6]
    assert read_rows(scan_of(rows, tmp_path / "scan.pdf", spacing=spacing)) == rows


def test_an_english_page_does_not_start_tesseract(tmp_path, programs):
    folder, _ = programs
    (folder / "tesseract").write_text(f"#!/bin/sh\n: > '{tmp_path}/started'\n")
    (folder / "tesseract").chmod(0o755)
    rows = [[name, "Piece", amount] for name, _, amount in ENGLISH]
    assert read_rows(scan_of(rows, tmp_path / "scan.pdf")) == rows
    assert not (tmp_path / "started").exists()


def test_tesseract_is_asked_for_its_languages_once_for_a_document(tmp_path, programs):
    folder, tesseract = programs
    script = f"#!/bin/sh\necho $1 >> '{tmp_path}/calls'\nexec '{tesseract}' \"$@\"\n"
    (folder / "tesseract").write_text(script)
    (folder / "tesseract").chmod(0o755)
    assert read_rows(scan_of(RUSSIAN, tmp_path / "scan.pdf", skew=179)) == RUSSIAN
    assert (tmp_path / "calls").read_text().split().count("--list-langs") == 1


def test_a_russian_page_names_the_missing_package_and_is_redone_once_it_is_there(
    tmp_path, programs
):
    folder, tesseract = programs
    site = Site(tmp_path / "share", tmp_path / "store")
    site.share.mkdir(exist_ok=True)
    scan_of(RUSSIAN, site.share / "scan.pdf")
    assert "tesseract-ocr-rus" in site.run("--ocr")
    assert site.query("select status from pages") == [("needs_ocr",)]
    (folder / "tesseract").symlink_to(tesseract)
    site.run("--ocr")
    assert site.query("select status from pages") == [("ocr",)]


def test_a_page_names_the_package_if_tesseract_lacks_russian(tmp_path, programs, monkeypatch):
    folder, tesseract = programs
    (folder / "tesseract").symlink_to(tesseract)
    monkeypatch.setenv("TESSDATA_PREFIX", str(folder))
    with pytest.warns(tablemill.PartialWarning, match="needs OCR: page 1 .*tesseract-ocr-rus"):
        assert tablemill.read(scan_of(RUSSIAN, tmp_path / "scan.pdf"), ocr=True) == []


def test_a_model_of_the_users_reads_alone_and_a_script_that_it_lacks_needs_ocr(tmp_path):
    shutil.copy(find_model(None), tmp_path / "own.onnx")
    with pytest.warns(tablemill.PartialWarning, match="needs OCR: page 1 .its script is not"):
        assert tablemill.read(scan_of(RUSSIAN, tmp_path / "scan.pdf"), ocr_model=tmp_path) == []
