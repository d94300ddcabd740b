"""Pages of very many shapes, at two sizes: python -m tests.benchmarks.crowded"""

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.warm_up import warm_up
from tests.drawing import Pen

SEGMENTS = (20_000, 200_000)


def scribble(pen, rng, count):
    for _ in range(count):
        x, y = rng.uniform(20, 570), rng.uniform(20, 820)
        pen.line(x, y, x + rng.uniform(-9, 9), y + rng.uniform(-9, 9))


def floor_plan(pen, rng, count):
    for k in range(count):
        x, y, length = rng.uniform(20, 570), rng.uniform(20, 820), rng.uniform(1, 12)
        pen.line(x, y, x + length * (k % 2), y + length * (1 - k % 2))


def mosaic(pen, rng, count):
    for _ in range(count // 4):
        x, y = rng.uniform(20, 570), rng.uniform(20, 820)
        pen.canvas.setFillGray(rng.random())
        pen.box(x, y, x + rng.uniform(1, 9), y + rng.uniform(1, 9), filled=True)


def labelled_boxes(pen, _, count):
    side = int((count // 4) ** 0.5)
    pen.canvas.setPageSize((40 * side + 40, 20 * side + 40))
    for row in range(side):
        for col in range(side):
            pen.canvas.rect(20 + 40 * col, 20 + 20 * row, 30, 12)
            pen.canvas.drawString(22 + 40 * col, 22 + 20 * row, str(col))


def seconds_to_extract(draw, count):
    with TemporaryDirectory() as folder:
        pen = Pen(Path(folder, "crowded.pdf"))
        draw(pen, random.Random(0), count)
        pen.canvas.save()
        start = time.process_time()
        with open_pdf(Path(folder, "crowded.pdf"), "pdfium") as pdf:
            assert all(page.status != "failed" for page in extract_pages(pdf, [1], "all").problems)
        return time.process_time() - start


if __name__ == "__main__":
    warm_up("pdf")
    for draw in (scribble, floor_plan, mosaic, labelled_boxes):
        times = [f"{count:,}: {seconds_to_extract(draw, count):.2f} s" for count in SEGMENTS]
        print(f"{draw.__name__:15}", *times, sep="  ", flush=True)
