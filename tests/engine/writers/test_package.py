import io
import zipfile

import pytest

from tablemill.engine.addresses import cell_address, parse_address
from tablemill.engine.writers import ooxml
from tablemill.engine.writers.docx import document, write_docx
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.table import FormatLimitError
from tests.engine.writers.samples import scoring_table


def parts_of(package: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_package_keeps_the_parts_that_it_starts_from() -> None:
    package = ooxml.Package(ooxml.pack_parts({"shared.xml": b"<a/>"}))
    package.add("own.xml", [b"<b>", b"</b>"])
    assert parts_of(package.finish()) == {"shared.xml": b"<a/>", "own.xml": b"<b></b>"}


def test_a_part_that_is_too_large_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(ooxml, "MAX_PART_BYTES", 5)
    with pytest.raises(FormatLimitError, match="GiB of XML"):
        ooxml.Package().add("own.xml", [b"<b>", b"</b>"])


@pytest.mark.parametrize(
    ("address", "place"), [("A1", (0, 0)), ("AA10", (9, 26)), ("XFD1048576", (1048575, 16383))]
)
def test_an_address_converts_both_ways(address: str, place: tuple[int, int]) -> None:
    assert (parse_address(address), cell_address(*place)) == (place, address)


def test_a_large_word_file_has_the_parts_of_a_small_one(monkeypatch: pytest.MonkeyPatch) -> None:
    small = write_docx([scoring_table()], PageLayout())
    monkeypatch.setattr(document, "MAX_BUFFERED_CELLS", 0)
    assert parts_of(write_docx([scoring_table()], PageLayout())) == parts_of(small)
