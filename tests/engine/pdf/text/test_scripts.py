"""Right-to-left and vertical text, symbol fonts and ticks are read as a viewer shows them."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from tablemill.engine.extracted import Lines
from tablemill.engine.pdf.readers.symbols import font_kind, shown_code
from tablemill.engine.pdf.text.right_to_left import in_reading_order
from tablemill.engine.pdf.text.spelling import RUN, SPELLED
from tests.drawing import LEFT, TOP, Document, Pen, Shard
from tests.drawing.pen import HEIGHT

FAULTS = Path(__file__).parents[3] / "faults/pdf"
X, Y = LEFT + 10, TOP + 20  # inside the first cell
TICK = [(1, -4), (3.5, -1), (9, -8)]

SHARDS = Shard(), Shard("pdfplumber")


def from_file(name: str) -> list[Document]:
    return [shard.add(FAULTS / f"{name}.pdf") for shard in SHARDS]


def in_first_cell(write: Callable[[Pen], object]) -> list[Document]:
    rows = [["\n\n", "Spring", "Autumn"], ["North", "1", "2"], ["South", "3", "4"]]
    return [shard.add(lambda pen: (pen.table(rows), write(pen))) for shard in SHARDS]


def stroke(pen: Pen, points: list[tuple[float, float]]) -> None:
    for (x0, y0), (x1, y1) in pairwise(points):
        pen.line(X + x0, Y + y0, X + x1, Y + y1)


def drawn_boxes(pen: Pen) -> None:
    for left, word in ((X, "Yes"), (X + 50, "No")):
        pen.box(left, Y - 9, left + 10, Y + 1)
        pen.text(left + 14, Y, word)
    stroke(pen, TICK)


def set_in(font: str, text: str) -> Callable[[Pen], object]:
    return lambda pen: (pen.canvas.setFont(font, 10), pen.canvas.drawString(X, HEIGHT - Y, text))


def after_large_bullet(text: str) -> Callable[[Pen], object]:
    return lambda pen: (set_in("ZapfDingbats", "●")(pen), pen.text(X + 12, Y - 2, text, size=7))


COLUMNS = {
    "rtl": (from_file("rtl"), 1, ["שלום עולם", "مرحبا بالعالم", "ئۈرۈمچى شەھىرى"]),
    "vertical": (from_file("vertical"), 0, ["技术部分评审因素", "Refund", "Power"]),
    "tounicode": (from_file("tounicode"), 0, ["office", "𠮷田", "小计"]),
}
CELLS = {
    "tick": (in_first_cell(lambda pen: stroke(pen, TICK)), "✓"),
    "drawn boxes": (in_first_cell(drawn_boxes), "☑ Yes ☐ No"),
    "typed box": (in_first_cell(lambda pen: (pen.text(X, Y, "□是"), stroke(pen, TICK))), "☑是"),
    "line of a chart": (in_first_cell(lambda pen: stroke(pen, [*TICK, (15, -6)])), ""),
    "arrowhead": (in_first_cell(lambda pen: stroke(pen, [(0, -5), (4, 0), (8, -5)])), ""),
    "key of a legend": (in_first_cell(lambda pen: pen.box(X, Y - 9, X + 9, Y)), ""),
    "Symbol": (in_first_cell(set_in("Symbol", "αβ")), "αβ"),
    "Dingbats": (in_first_cell(set_in("ZapfDingbats", "✔")), "✔"),
    "lost Wingdings": (in_first_cell(set_in("Helvetica", "Yes þ No ¨")), "Yes ☑ No ☐"),
    "Icelandic": (in_first_cell(set_in("Helvetica", "þrír ¨")), "þrír ¨"),
    "words after a bullet": (in_first_cell(after_large_bullet("if a firm")), "● if a firm"),
    "figure after a bullet": (in_first_cell(after_large_bullet("1,200")), "● 1,200"),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_both_readers_give_each_script_in_reading_order(name: str) -> None:
    documents, col, texts = COLUMNS[name]
    assert [[row[col] for row in document.grids[0][1:]] for document in documents] == [texts] * 2


@pytest.mark.parametrize("name", CELLS)
def test_both_readers_give_the_marks_that_are_shown(name: str) -> None:
    documents, text = CELLS[name]
    assert [document.grids[0][0][0] for document in documents] == [text] * 2


@pytest.mark.parametrize(
    ("font", "codes", "shown"),
    [
        ("ABCDEF+Wingdings-Regular", "þ¨\uf0fe\uf06f\uf0d8\uf06c", "☑☐☑☐➢●"),
        ("Wingdings 2", "R£\uf052\uf0a3\uf050", "☑☐☑☐✓"),
        ("Wingdings2", "R", "☑"),
        ("SymbolMT", "\uf0b3\uf02d\uf035\uf0b4m×±", "≥−5×μ×±"),
        ("DeepinOpenSymbolRegular", "\uf0fe\uf0b7a", "☑•a"),
        ("SegoeUISymbol", "Rþ", "Rþ"),
        ("SimSun", "⼩⻓", "小长"),
    ],
)
def test_a_code_is_read_by_its_font(font: str, codes: str, shown: str) -> None:
    kind = font_kind(np.frombuffer(font.encode(), np.uint8))
    assert "".join(chr(shown_code(ord(code), kind)) for code in codes) == shown


@pytest.mark.parametrize(
    ("from_left", "read"),
    [
        (["1,200.50", " ", "ריחמ"], "מחיר 1,200.50"),
        (["חש", " ", "1 200 000", " ", "ריחמ"], "מחיר 1 200 000 שח"),
        (["-350", " ", "הרתי"], "יתרה -350"),
        (["השדח", " ", "HP Laser 400", " ", "תספדמ"], "מדפסת HP Laser 400 חדשה"),
        (["(", "חש", ")", " ", "ריחמ"], "מחיר (שח)"),
        ([")", "חש", "(", " ", "ריחמ"], "מחיר (שח)"),
        (["Say ", "םלוע םולש", " twice"], "Say שלום עולם twice"),
        (["\ufee1", "\ufefc", "\ufeb3"], "سلام"),
        (["o\ufb03ce"], "office"),
    ],
)
def test_figures_and_latin_words_keep_their_order(from_left: list[str], read: str) -> None:
    shown, line = "".join(from_left), np.zeros(1, SPELLED)
    utf8 = np.frombuffer(shown.encode(), np.uint8)
    line["n_bytes"], line["n_runs"] = len(utf8), 1
    result = in_reading_order(Lines(line, utf8, np.array([(0, len(shown))], RUN)))
    assert result.utf8.tobytes().decode() == read
    assert result.runs["length"].tolist() == [len(read)]
