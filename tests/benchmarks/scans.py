"""Scan a fixed sample of tables, and read it. Score each PREDICTED folder against SAMPLE.

python -m tests.benchmarks.scans ruled|russian|any SAMPLE CORPUS...
python -m tests.benchmarks.scans whole SAMPLE PDF...
python -m tests.benchmarks.scans tablemill SAMPLE PREDICTED
python -m tests.benchmarks.scans img2table SAMPLE PREDICTED    (in an environment that has it)
"""

import json
import os
import random
import sys
import time
from pathlib import Path

PAGES_PER_CORPUS = 50
MAX_STRETCH = 3  # pages
MAX_SKEW = 1.5  # degrees
UNRULED = ("borderless", "three_line", "zebra", "invisible", "no_table", "white_rules")


def stretches(tables):
    """Runs of pages that no table enters or leaves, with their tables."""
    found = []
    for table in sorted(tables, key=lambda table: table["pages"]):
        if not found or table["pages"][0] > max(found[-1][0]):
            found.append((set(), []))
        found[-1][0].update(table["pages"])
        found[-1][1].append(table)
    return [(sorted(pages), held) for pages, held in found]


def is_russian(tables):
    return any("а" <= c <= "я" for table in tables for cell in table["cells"] for c in cell["text"])


def is_ruled(tables):
    return all(table.get("ruled", True) for table in tables) and not is_russian(tables)


# Which stretches each kind of sample takes, and how many from one document.
KINDS = {"ruled": (is_ruled, 1), "russian": (is_russian, 5), "any": (bool, 1)}


def make_sample(sample, corpus, kind):
    """Stretches of the documents, in a fixed random order, until there are enough pages."""
    dice, n_pages, (is_fit, most) = random.Random(0), 0, KINDS[kind]
    pdfs = [pdf for pdf in sorted(corpus.glob("*.pdf")) if not pdf.name.startswith(UNRULED)]
    for pdf in dice.sample(pdfs, len(pdfs)):
        fit = [
            (pages, tables)
            for pages, tables in stretches(truth_of(pdf))
            if len(pages) <= MAX_STRETCH
            and is_fit(tables)
            and not any(table.get("ignore") for table in tables)
        ]
        for number in range(min(most, len(fit))):
            if n_pages < PAGES_PER_CORPUS:
                pages, tables = fit.pop(dice.randrange(len(fit)))
                name = f"{pdf.stem}-{number}" if number else pdf.stem
                add_scan(pdf, pages, tables, sample / f"{name}.pdf", dice)
                n_pages += len(pages)
    print(f"{corpus.name}: {n_pages} pages")


def scan_whole(sample, pdf):
    import pypdfium2

    pages = list(range(1, len(pypdfium2.PdfDocument(pdf)) + 1))
    add_scan(pdf, pages, truth_of(pdf), sample / pdf.name, random.Random(0))


def truth_of(pdf):
    return json.loads(pdf.with_suffix(".json").read_bytes())["tables"]


def add_scan(pdf, pages, tables, target, dice):
    from tests.drawing.scanner import scan

    scan(pdf, target, {page: dice.uniform(-MAX_SKEW, MAX_SKEW) for page in pages})
    renumbered = [t | {"pages": [pages.index(p) + 1 for p in t["pages"]]} for t in tables]
    save(renumbered, target.with_suffix(".json"))


def save(tables, file):
    file.write_text(json.dumps({"tables": tables}))


def as_cell(row, col, row_span, col_span, text):
    return {"row": row, "col": col, "row_span": row_span, "col_span": col_span, "text": text}


def read_with_tablemill(pdfs):
    from tablemill.jobs.convert import read_tables
    from tablemill.jobs.options import Options
    from tablemill.jobs.parser.supervisor import SUPERVISOR

    for pdf in pdfs:
        tables, _, warning = read_tables(pdf, Options(ocr=True))
        if warning:
            print(f"{pdf.name}: {warning}")
        yield [{"pages": t.pages, "cells": [as_cell(*c[:5]) for c in t.cells]} for t in tables]
    SUPERVISOR.dismiss()  # a child's time is counted once it has ended


def read_with_img2table(pdfs):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import cv2
    from img2table.document import PDF
    from img2table.ocr import RapidOCR
    from rapidocr import LangRec

    cv2.setNumThreads(0)
    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    ocr = RapidOCR({"Rec.lang_type": LangRec.CH, "Global.log_level": "error"} | threads)
    for pdf in pdfs:
        found = PDF(str(pdf), detect_rotation=True, pdf_text_extraction=False).extract_tables(ocr)
        yield [{"pages": [i + 1], "cells": merged_cells(t)} for i in found for t in found[i]]


def merged_cells(table):
    """img2table repeats a merged cell in each slot that it covers."""
    slots = {}
    for row, cells in enumerate(table.content.values()):
        for col, cell in enumerate(cells):
            box = (cell.bbox.x1, cell.bbox.y1, cell.bbox.x2, cell.bbox.y2)
            slots.setdefault((box, cell.value or ""), []).append((row, col))
    return [
        as_cell(*held[0], held[-1][0] - held[0][0] + 1, held[-1][1] - held[0][1] + 1, text)
        for (_, text), held in slots.items()
    ]


def predict(name, sample, predicted):
    read = {"tablemill": read_with_tablemill, "img2table": read_with_img2table}[name]
    pdfs = sorted(sample.glob("*.pdf"))
    for pdf, tables in zip(pdfs, read(pdfs), strict=True):
        save(tables, predicted / f"{pdf.stem}.json")
    seconds = time.process_time() + os.times().children_user + os.times().children_system
    print(f"{name}: {len(pdfs)} documents in {seconds:.1f} s of CPU")


def main():
    action, sample, *paths = sys.argv[1], *map(Path, sys.argv[2:])
    is_scanning = action in (*KINDS, "whole")
    (sample if is_scanning else paths[0]).mkdir(parents=True, exist_ok=True)
    for path in paths:
        if action == "whole":
            scan_whole(sample, path)
        elif is_scanning:
            make_sample(sample, path, action)
        else:
            predict(action, sample, path)


if __name__ == "__main__":
    main()
