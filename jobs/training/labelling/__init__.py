"""Turn a PDF and its truth into labelled pages.

A wrong label is worse than a missing one, so whatever cannot be verified is UNKNOWN_CELL.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tablemill.engine.pdf.page import VERTICAL, Page, turned
from tablemill.engine.pdf.page_tables import main_turn
from tablemill.engine.pdf.readers import open_pdf
from tablemill.jobs.training.corpus import Document
from tablemill.jobs.training.labelling.boxes import has_boxes, label_by_boxes
from tablemill.jobs.training.labelling.labels import UNKNOWN_CELL, PageLabels
from tablemill.jobs.training.labelling.letters import Table
from tablemill.jobs.training.labelling.texts import label_by_text
from tablemill.jobs.training.pages.labelled import LabelledPage

__all__ = ["UNKNOWN_CELL", "labelled_pages"]

BODY_ONLY = "printed"  # the corpus whose truth leaves out tables in page headers and footers
PAGE_MARGIN = 0.15  # of the height


def labelled_pages(document: Document) -> Iterator[LabelledPage]:
    with open_pdf(document.pdf, "pdfium") as pdf:
        pages = (with_tags_read(pdf.read(number)) for number in range(1, pdf.n_pages + 1))
        page_labels = [PageLabels(turned(page, main_turn(page.glyphs))) for page in pages]
    for table in sorted(document.tables, key=precedence):
        if has_boxes(table):
            for number in table["pages"]:
                label_by_boxes(page_labels[number - 1], table)
        else:
            label_by_text(page_labels, table)
    for labels in page_labels:
        if document.pdf.parent.name == BODY_ONLY:
            doubt_ruled_margins(labels)
        yield labels.finish()


def with_tags_read(page: Page) -> Page:
    """The page with tags that outlive its file, and can be pickled."""
    layers = np.arange(page.glyphs["layer"].max(initial=-1) + 1)
    return page._replace(tags_of=partial(np.take, page.tags_of(layers), mode="clip"))


def precedence(table: Table) -> tuple[bool, bool, int]:
    """Let whole tables and long ones take their text first, since a part may match elsewhere."""
    length = sum(len(cell["text"]) for cell in table["cells"])
    return bool(table.get("ignore")), len(table["pages"]) != 1, -length


def doubt_ruled_margins(labels: PageLabels) -> None:
    page = labels.page
    for rule in page.shapes[page.shapes["kind"] == VERTICAL]:
        if rule["y1"] < PAGE_MARGIN * page.height or rule["y0"] > (1 - PAGE_MARGIN) * page.height:
            labels.doubt((0, rule["y0"], page.width, rule["y1"]))
