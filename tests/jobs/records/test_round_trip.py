"""Generated records, drawn in shuffled pieces, come back exactly."""

import io
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from tablemill.jobs.workers import tasks
from tests.drawing.pen import FOOT, HEIGHT, LEADING, LEFT, SIZE, TOP, Pen

pytestmark = pytest.mark.system  # many whole runs

TEMPLATE = """
name = "letters"
start = "code"
fields.code = { keys = ["Code"], type = "integer", required = true }
fields.author = { keys = ["Author", "Sent by"] }
fields.date = { keys = ["Date"], type = "date", format = "%d.%m.%Y" }
fields.question = { keys = ["Question"], terminal = true }
"""
PROSE = """the council has not repaired our street lamps since last winter and nobody answers when
we call about water heating school buses or noise from building work near this old market square"""
PICTURE_SIDE = 40


def width_of(text: str) -> float:
    return stringWidth(text, "Helvetica", SIZE)


class Printer:
    def __init__(self, path: Path, random: Random) -> None:
        self.pen, self.random, self.width = Pen(path), random, random.uniform(380, 450)
        self.page, self.y, self.pieces = 1, TOP, []

    def paragraph(self, text: str) -> int:
        """Returns the page on which it starts."""
        lines = [""]
        for word in text.split():
            if width_of(lines[-1] + word) > self.width:
                lines.append("")
            lines[-1] += word + " "
        return min([self._line(line.rstrip()) for line in lines])

    def picture(self) -> tuple[int, bytes]:
        """Returns its page, and a JPEG's bytes or another picture's pixels."""
        self._advance(PICTURE_SIDE + LEADING)
        image, jpeg = Image.frombytes("RGB", (6, 5), self.random.randbytes(90)), io.BytesIO()
        if self.random.random() < 0.5:
            image.save(jpeg, "JPEG")
        source = ImageReader(io.BytesIO(jpeg.getvalue()) if jpeg.tell() else image)
        self.pen.canvas.drawImage(source, LEFT, HEIGHT - self.y, PICTURE_SIDE, PICTURE_SIDE)
        return self.page, jpeg.getvalue() or image.tobytes()

    def end_page(self) -> None:
        self.pieces += [(LEFT, 40, "Letters to the mayor"), (280, 810, f"Page {self.page}")]
        self.random.shuffle(self.pieces)
        for piece in self.pieces:
            self.pen.text(*piece)
        self.pen.canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), "red")), 500, 790, 30, 30)
        self.pen.turn_page()
        self.page, self.y, self.pieces = self.page + 1, TOP, []

    def _line(self, text: str) -> int:
        self._advance(LEADING)
        cuts = sorted({0, len(text), *self.random.choices(range(len(text)), k=4)})
        for start, stop in pairwise(cuts):
            self.pieces.append((LEFT + width_of(text[:start]), self.y, text[start:stop]))
        return self.page

    def _advance(self, height: float) -> None:
        if self.y + height > FOOT or (self.y > 300 and self.random.random() < 0.04):
            self.end_page()
        self.y += height


def sentence(random: Random, most_words: int) -> str:
    return " ".join(random.choices(PROSE.split(), k=random.randint(2, most_words))).capitalize()


def print_record(printer: Printer, random: Random) -> tuple:
    code, author = random.randrange(10**6), sentence(random, 4).title()
    day = date(2020, 1, 1) + timedelta(random.randrange(2000))
    question = sentence(random, 70) + "."
    page = printer.paragraph(f"Code{random.choice(['', ' ', ' of the letter'])}: {code}")
    others = [f"{random.choice(['Author', 'Sent by'])}: {author}", f"Date: {day:%d.%m.%Y}"]
    for text in [*random.sample(others, 2), f"Question: {question}"]:
        printer.paragraph(text)
    pictures = [printer.picture() for _ in range(random.choice([0, 0, 1, 2]))]
    return page, code, author, day, question, pictures


def print_letters(path: Path, seed: int) -> list[tuple]:
    printer = Printer(path, random := Random(seed))
    printer.paragraph("Authorisation: not needed")
    records = [print_record(printer, random) for _ in range(25)]
    printer.end_page()
    printer.pen.canvas.save()
    return records


def content_of(file: Path) -> bytes:
    return file.read_bytes() if file.suffix == ".jpg" else Image.open(file).tobytes()


def read_back(site, path: str) -> list[tuple]:
    rows = site.query(f"""
        select page, code, author, date, question, (
            select list((page, file) order by file) from records.images i
            where i.record_id = letters.record_id
        )
        from records.letters join documents using (doc_id) where path = '{path}'
        order by length(record_id), record_id
    """)
    return [
        (*row, [(page, content_of(site.store / file)) for page, file in pictures or []])
        for *row, pictures in rows
    ]


@pytest.fixture
def template(tmp_path):
    (tmp_path / "letters.toml").write_text(TEMPLATE)
    return tmp_path / "letters.toml"


@pytest.mark.parametrize(("reader", "seeds"), [("pdfium", range(8)), ("pdfplumber", [12])])
def test_generated_records_come_back_exactly(site, template, reader, seeds):
    printed = {f"{seed}.pdf": print_letters(site.share / f"{seed}.pdf", seed) for seed in seeds}
    site.run("--records", template, "--reader", reader)
    for path, records in printed.items():
        assert read_back(site, path) == records
    assert site.query("from records.rejects") == []


def test_records_run_on_over_the_pieces_of_a_long_document(site, template, monkeypatch):
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    records = print_letters(site.share / "long.pdf", 99)
    site.run("--records", template)
    assert read_back(site, "long.pdf") == records
