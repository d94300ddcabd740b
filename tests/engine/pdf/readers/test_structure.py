"""Files whose objects qpdf and the readers find differently."""

import re
from pathlib import Path

import pikepdf
import pytest

from tablemill.engine.errors import DamagedError
from tablemill.engine.pdf.readers import open_pdf

FAULTS = Path(__file__).parents[3] / "faults/pdf"
FORM = FAULTS / "field_needappearances.pdf"
FIELD_VALUE = "1,200.00"

both_readers = pytest.mark.parametrize("reader", ["pdfium", "pdfplumber"])


def text_of(path: Path, reader: str, number: int = 1, password: str = "") -> str:
    with open_pdf(path, reader, [password]) as pdf:
        return "".join(map(chr, pdf.read(number).glyphs["code"]))


def three_forms(path: Path, old: bytes, new: bytes) -> Path:
    """Three pages with fields, and one edit that keeps the file's length."""
    with pikepdf.open(FORM) as pdf:
        pdf.pages.extend([pdf.pages[0]] * 2)
        pdf.save(path, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    path.write_bytes(re.sub(old, lambda found: new.ljust(len(found[0])), path.read_bytes()))
    return path


@both_readers
@pytest.mark.parametrize(("revision", "password"), [(4, "plain"), (4, "pässwörd"), (6, "пароль")])
def test_an_encrypted_form_keeps_its_fields(
    tmp_path: Path, reader: str, revision: int, password: str
) -> None:
    with pikepdf.open(FORM) as pdf:
        encryption = pikepdf.Encryption(owner="other", user=password, R=revision)
        pdf.save(tmp_path / "locked.pdf", encryption=encryption)
    assert FIELD_VALUE in text_of(tmp_path / "locked.pdf", reader, password=password)


def test_the_pages_after_a_missing_one_keep_their_fields(tmp_path: Path) -> None:
    path = three_forms(tmp_path / "gap.pdf", rb"/Kids \[ \d+ 0 R", b"/Kids [ null")
    assert FIELD_VALUE in text_of(path, "pdfium", 3)
    with pytest.raises(DamagedError, match="cannot be loaded"):
        text_of(path, "pdfium", 1)


def test_a_file_that_states_too_few_pages_is_left_to_the_reader_that_finds_all(
    tmp_path: Path,
) -> None:
    path = three_forms(tmp_path / "miscounted.pdf", rb"/Count 3", b"/Count 2")
    with pytest.raises(DamagedError, match="more pages"):
        text_of(path, "pdfium")
    assert FIELD_VALUE in text_of(path, "pdfplumber", 3)


@both_readers
@pytest.mark.parametrize("name", [b"/Fm1", b"/Fm#201", b"/#B1#ED"])
def test_a_hidden_layer_is_found_in_a_form_of_any_name(
    tmp_path: Path, reader: str, name: bytes
) -> None:
    with pikepdf.open(FAULTS / "ocg_hidden.pdf") as pdf:
        page = pdf.pages[0]
        forms = pikepdf.Object.parse(b"<< %b 0 >>" % name)
        forms[pikepdf.Object.parse(name)] = pdf.make_indirect(page.as_form_xobject())
        page.obj.Resources = pikepdf.Dictionary(XObject=forms)
        forms[pikepdf.Object.parse(name)].write(page.obj.Contents.read_bytes())
        page.obj.Contents = pdf.make_stream(name + b" Do")
        pdf.save(tmp_path / "nested.pdf")
    assert text_of(tmp_path / "nested.pdf", reader) == text_of(FAULTS / "ocg_hidden.pdf", reader)


@pytest.mark.parametrize(
    ("name", "number", "cause"),
    [(FORM.stem, 1, "fields"), ("ocg_hidden", 1, "layers"), ("damaged_middle", 2, "corrupt")],
)
def test_without_a_page_tree_a_page_that_would_be_misread_fails(
    tmp_path: Path, name: str, number: int, cause: str
) -> None:
    content = (FAULTS / f"{name}.pdf").read_bytes()
    (path := tmp_path / "treeless.pdf").write_bytes(re.sub(rb"/Pages(?= \d)", b"/Pagez", content))
    with pytest.raises(DamagedError, match=cause):
        text_of(path, "pdfplumber", number)
