"""Time one contestant in this process: a request as JSON on stdin, its timings on stdout.

A peer's environment holds neither tablemill nor the other peers, so each contestant imports
its library only when it is called.
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[2] / "data" / "sample"

FLOOR = "PDFium floor"
TABLERS = "tablers"
PDFPLUMBER = "pdfplumber"
TABLEMILL = "tablemill"

Pages = dict[str, list[int]]  # a PDF's path, and the numbers of the pages to read
Peer = Callable[[str, list[int]], Iterator[object]]


@dataclass(frozen=True)
class Timing:
    name: str
    pages: int
    seconds: float


def parse_with_pdfium(path: str, numbers: list[int]) -> Iterator[object]:
    """Parse each page and lay out its text, finding nothing: no PDFium reader can be faster."""
    import pypdfium2
    from pypdfium2 import raw

    with closing(pypdfium2.PdfDocument(path)) as pdf:
        for number in numbers:
            page = raw.FPDF_LoadPage(pdf, number - 1)
            raw.FPDFText_ClosePage(raw.FPDFText_LoadPage(page))
            raw.FPDF_ClosePage(page)
            yield number


def extract_with_tablers(path: str, numbers: list[int]) -> Iterator[object]:
    import tablers

    with tablers.Document(path) as pdf:
        for number in numbers:
            for table in tablers.find_tables(pdf.get_page(number - 1), extract_text=True):
                yield [(cell.bbox, cell.text) for cell in table.cells]


def extract_with_pdfplumber(path: str, numbers: list[int]) -> Iterator[object]:
    import pdfplumber

    with pdfplumber.open(path, pages=numbers) as pdf:
        for page in pdf.pages:
            yield page.extract_tables()
            page.close()


PEERS: dict[str, Peer] = {
    FLOOR: parse_with_pdfium,
    TABLERS: extract_with_tablers,
    PDFPLUMBER: extract_with_pdfplumber,
}


def time_peer(name: str, pages: Pages) -> list[Timing]:
    extract = PEERS[name]
    for warm_up in SAMPLE.glob("*.pdf"):
        list(extract(str(warm_up), [1]))
    start = time.perf_counter()
    for path, numbers in pages.items():
        list(extract(path, numbers))
    return [Timing(name, sum(map(len, pages.values())), time.perf_counter() - start)]


def time_tablemill(folders: list[Path]) -> list[Timing]:
    from tablemill.jobs.options import Options
    from tablemill.jobs.run import run

    warm_up = find_spec("tablemill.engine.warm_up").origin  # its page loads every kernel
    options = Options(jobs=1, formats=("docx",))
    with tempfile.TemporaryDirectory() as scratch:
        run([SAMPLE, Path(warm_up).with_suffix(".pdf")], Path(scratch, "warm-up"), options)
        summary = run(folders, Path(scratch, "store"), options)
    return [
        Timing("tablemill, PDF to Parquet", summary.pages, summary.stage_seconds["extract"]),
        Timing("tablemill, whole job", summary.pages, summary.seconds),
    ]


def main() -> None:
    request = json.load(sys.stdin)
    if request["name"] == TABLEMILL:
        timings = time_tablemill([Path(folder) for folder in request["folders"]])
    else:
        timings = time_peer(request["name"], request["pages"])
    print(json.dumps([asdict(timing) for timing in timings]))


if __name__ == "__main__":
    main()
