"""Load or compile every kernel that a kind of file needs, by reading a small one."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tablemill.engine.file_types import FileKind

if TYPE_CHECKING:
    from tablemill.engine.sheets.sheet import Sheet


def warm_up(kind: FileKind) -> None:
    """Each kind imports only its own modules."""
    if kind == "sheet":
        from tablemill.engine.sheets.blocks import find_blocks
        from tablemill.engine.sheets.readers.xlsb_formatting import Records
        from tablemill.engine.sheets.readers.xlsx_scan import scan_rows

        scan_rows(np.frombuffer(b"<row/>", np.uint8), -1)
        Records(bytes(2))
        find_blocks(warm_up_sheet())
        return
    from tablemill.engine.pdf.page_tables import find_page_tables
    from tablemill.engine.pdf.readers import open_pdf
    from tablemill.engine.pdf.tables.reading import shipped_networks
    from tablemill.engine.pdf.text.legibility import reason_for_ocr
    from tablemill.engine.pdf.whole_page import page_lines

    with open_pdf(Path(__file__).with_name("warm_up.pdf"), "pdfium") as pdf:
        page = pdf.read(1)
    reason_for_ocr(page, has_tables=False)
    page_lines(find_page_tables(page, shipped_networks()))
    find_page_tables(page._replace(shapes=page.shapes[:0]), shipped_networks())


def warm_up_sheet() -> "Sheet":
    from tablemill.engine.sheets.sheet import TEXT, plain_sheet

    lines = ["Item,In,Out", "Rent,10,20", "Fuel,30,40", "", "Signed:,A. N."]
    rows = [line.split(",") if line else [] for line in lines]
    texts = [text for row in rows for text in row]
    return plain_sheet(
        rows=np.array([number for number, row in enumerate(rows) for _ in row], np.int32),
        cols=np.array([col for row in rows for col in range(len(row))], np.int32),
        kinds=np.full(len(texts), TEXT, np.uint8),
        utf8=np.frombuffer("".join(texts).encode(), np.uint8).copy(),
        offsets=np.cumsum([0, *map(len, texts)], dtype=np.int64),
    )
