"""Files that viewers show well, and whose tables the readers once lost or changed."""

from pathlib import Path

import pytest

from tablemill.engine.errors import DocumentError
from tests.drawing import Shard
from tests.drawing.shard import extract

FAULTS = Path(__file__).parents[3] / "faults/pdf"
CONTROL = [
    ["Item", "Date", "Amount"],
    ["Rent", "2024-03-05", "1,200.00"],
    ["Refund", "2024-03-06", "-350.00"],
    ["Power", "2024-03-07", "88.10"],
]
LIKE_CONTROL = [
    "control",
    "tiled_watermark",
    "chrome_watermark_svg",
    "chrome_watermark_png",
    "evenodd_frame",
    "gradient_header",
    "gradient_text",
    "chrome_gradient_thead",
    "ocg_hidden",
    "ocg_hidden_cover",
    "render_mode_7",
    "field_needappearances",
    "freetext",
    "actualtext",
    "signed_inherited_mediabox",
]
OTHERS = [
    "signed_inherited_resources_cjk",
    "fpdf2_signature_field",
    "damaged_start",
    "damaged_middle",
]
SHARDS = [Shard("pdfium"), Shard("pdfplumber")]
READ = {
    (shard.reader, name): shard.add(FAULTS / f"{name}.pdf")
    for shard in SHARDS
    for name in LIKE_CONTROL + OTHERS
}

pytestmark = pytest.mark.parametrize("reader", [shard.reader for shard in SHARDS])


@pytest.mark.parametrize("name", LIKE_CONTROL)
def test_the_table_is_the_one_that_a_viewer_shows(reader: str, name: str) -> None:
    assert READ[reader, name].grids == [CONTROL]
    assert [page["status"] for page in READ[reader, name].rows_of("pages")] == ["ok"]


def test_a_signed_page_keeps_the_fonts_and_the_size_that_it_inherits(reader: str) -> None:
    chinese = [["项目", "日期", "金额"], *CONTROL[1:]]
    assert READ[reader, "signed_inherited_resources_cjk"].grids == [chinese]
    [[header, *_]] = READ[reader, "fpdf2_signature_field"].grids
    assert header[4:] == ["Paid"]


@pytest.mark.parametrize("name", ["damaged_start", "damaged_middle"])
def test_a_page_with_a_corrupt_stream_fails_alone(reader: str, name: str) -> None:
    pages = READ[reader, name].rows_of("pages")
    assert [page["status"] for page in pages] == ["ok", "failed", "ok"]
    assert "corrupt" in pages[1]["reason"]


@pytest.mark.parametrize(
    ("name", "count"), [("control", 0), ("ocg_hidden", 9), ("render_mode_7", 9)]
)
def test_hidden_characters_are_counted(reader: str, name: str, count: int) -> None:
    assert [page["n_hidden"] for page in READ[reader, name].rows_of("pages")] == [count]


def test_a_portfolio_is_refused_with_the_remedy(reader: str) -> None:
    with pytest.raises(DocumentError, match="unpack"):
        extract(FAULTS / "portfolio.pdf", reader)
