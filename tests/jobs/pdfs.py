"""Small PDFs whose one table on each page says which file and page it is on."""

import io
from pathlib import Path

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SAMPLE = Path(__file__).resolve().parents[2] / "data" / "sample"


def make_pdf(
    path: Path, word: str, n_pages: int = 1, password: str | None = None, scanned_pages: int = 0
) -> Path:
    """The last row of the table on page N reads `word`, N."""
    content = io.BytesIO()
    canvas = Canvas(content, invariant=True, encrypt=password)
    for page in range(1, n_pages + 1):
        _draw_table(canvas, [["Item", "Page"], ["filler", "0"], [word, str(page)]], page)
        canvas.showPage()
    for _ in range(scanned_pages):
        canvas.drawImage(ImageReader(Image.effect_noise((200, 280), 64)), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.getvalue())
    return path


def make_corpus(folder: Path, n_documents: int, n_pages: int = 1) -> Path:
    for number in range(n_documents):
        make_pdf(folder / f"{number // 500:03}" / f"{number:05}.pdf", f"doc{number}", n_pages)
    return folder


def _draw_table(canvas: Canvas, rows: list[list[str]], page: int) -> None:
    """In mid-page and never twice in one place, so it is neither joined nor a running header."""
    left, top = 60 + 45 * (page % 5), 600 - 25 * (page % 7)
    canvas.setFont("Helvetica", 10)
    canvas.drawString(left, top + 60, f"Section {page} of the report begins here.")
    canvas.grid([left, left + 160, left + 260], [top - 20 * k for k in range(len(rows) + 1)])
    for k, (first, second) in enumerate(rows, start=1):
        canvas.drawString(left + 5, top - 20 * k + 6, first)
        canvas.drawString(left + 165, top - 20 * k + 6, second)
    canvas.drawString(left, top - 120, f"That was all for section {page}.")
