"""Build the relations that extraction stores from its arrays, a whole shard at a time.

docs/architecture.md explains the columns.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from tablemill.engine.arrays import Array, concatenated
from tablemill.engine.extracted import (
    HAS_FIGURE,
    IS_MARGIN,
    IS_PARTED,
    IS_ROW,
    Extracted,
    Lines,
    Part,
    Spreadsheet,
)
from tablemill.engine.sheets.relations import SHEET_SCHEMAS
from tablemill.engine.style import BOLD, ITALIC

RUN = pa.struct([("length", pa.int32()), ("style", pa.int64())])
DERIVED = ("tables", "cells", "page_links", "issues", "fact_rows", "fact_columns", "table_texts")

# Ids are unique within a document however its pages were shared among workers.
ID_BITS = 20
MIN_STYLED_SHARE = 0.7  # of a line; a heading's number is often set in another font


def fields(kind: pa.DataType, names: str) -> list[pa.Field]:
    return [pa.field(name, kind) for name in names.split()]


DOC_ID = fields(pa.string(), "doc_id")
BOX = fields(pa.float32(), "x0 y0 x1 y1")
SCHEMAS = {
    "pages": pa.schema(
        DOC_ID
        + fields(pa.int32(), "page")
        + fields(pa.string(), "status reason")
        + fields(pa.float32(), "width height gutter skew")
        + fields(pa.int32(), "turn n_hidden n_skipped")
    ),
    "lines": pa.schema(
        DOC_ID
        + fields(pa.int32(), "page")
        + fields(pa.string(), "text")
        + BOX
        + fields(pa.float32(), "widest_gap")
        + fields(pa.int64(), "style")
    ),
    "extra_lines": pa.schema(
        DOC_ID
        + fields(pa.int32(), "page")
        + fields(pa.string(), "text")
        + BOX
        + fields(pa.float32(), "widest_gap")
        + fields(pa.int32(), "angle")
        + fields(pa.bool_(), "has_figure is_row is_bold is_italic")
    ),
    "bookmarks": pa.schema(
        DOC_ID + fields(pa.int32(), "page level") + fields(pa.string(), "title")
    ),
    "fragments": pa.schema(
        DOC_ID
        + fields(pa.int64(), "fragment_id")
        + fields(pa.int32(), "page turn n_rows n_cols n_strays header_rows")
        + fields(pa.bool_(), "is_ruled")
        + fields(pa.float32(), "is_table is_whole is_right legibility")
        + BOX
        + fields(pa.list_(pa.float32()), "col_edges")
    ),
    "fragment_cells": pa.schema(
        DOC_ID
        + fields(pa.int64(), "fragment_id cell_id")
        + fields(pa.int32(), "row col row_span col_span fill borders depth")
        + fields(pa.bool_(), "is_section")
        + BOX
    ),
    "cell_lines": pa.schema(
        DOC_ID
        + fields(pa.int64(), "cell_id")
        + fields(pa.int32(), "line side angle")
        + fields(pa.string(), "text")
        + BOX
        + fields(pa.float32(), "frame_width frame_height first_word widest_gap indent")
        + fields(pa.bool_(), "space_before space_after")
        + fields(pa.int64(), "style")
        + fields(pa.list_(RUN), "runs")
    ),
}
# Only records need these, and they are not stored.
PAGE_LINES = pa.schema(
    [
        *SCHEMAS["lines"],
        *map(SCHEMAS["cell_lines"].field, ["first_word", "space_before", "space_after", "runs"]),
        *fields(pa.int32(), "printed_line"),
    ]
)
# A page whose first table a person has joined to the one before, or parted from it.
RULED_BREAKS = pa.schema(DOC_ID + fields(pa.int32(), "page") + fields(pa.bool_(), "joins"))


def to_arrow(parts: Sequence[tuple[str, Part]]) -> dict[str, pa.Table]:
    """Build the extracted relations from page ranges and spreadsheets, each with its doc_id."""
    ranges = [(doc_id, part) for doc_id, part in parts if isinstance(part, Extracted)]
    workbooks = [(doc_id, part) for doc_id, part in parts if isinstance(part, Spreadsheet)]
    return pdf_relations(ranges) | {name: sheet_relation(name, workbooks) for name in SHEET_SCHEMAS}


def sheet_relation(name: str, workbooks: Sequence[tuple[str, Spreadsheet]]) -> pa.Table:
    tables = [workbook.relations[name] for _, workbook in workbooks]
    doc_ids = pa.array([doc_id for doc_id, _ in workbooks], pa.string())
    rows = pa.concat_tables([SHEET_SCHEMAS[name].empty_table(), *tables])
    return rows.add_column(0, *DOC_ID, doc_ids.take(owners(np.array([*map(len, tables)], int))))


def pdf_relations(parts: Sequence[tuple[str, Extracted]]) -> dict[str, pa.Table]:
    if not parts:
        return {name: schema.empty_table() for name, schema in SCHEMAS.items()}
    doc_ids, ranges = pa.array([doc_id for doc_id, _ in parts]), [found for _, found in parts]
    page_docs = doc_ids.take(owners([len(found.pages) for found in ranges]))
    fragment_docs = doc_ids.take(owners([len(found.fragments) for found in ranges]))
    entries = [
        {"doc_id": doc_id, **entry._asdict()}
        for doc_id, found in parts
        for entry in found.bookmarks
    ]
    return {
        **page_relations(page_docs, ranges),
        **fragment_relations(fragment_docs, ranges),
        "bookmarks": pa.Table.from_pylist(entries, SCHEMAS["bookmarks"]),
    }


def page_relations(doc_ids: pa.Array, ranges: list[Extracted]) -> dict[str, pa.Table]:
    pages = stacked([found.pages for found in ranges])
    outcomes = []
    for found in ranges:
        problems = {page: (status, reason) for page, status, reason in found.problems}
        outcomes += [problems.get(page, ("ok", None)) for page in found.pages["page"].tolist()]
    statuses, reasons = [status for status, _ in outcomes], [reason for _, reason in outcomes]
    lines, texts = stacked_lines([found.outside for found in ranges])
    page_of = owners(pages["n_lines"])
    given = {"doc_id": doc_ids.take(page_of), "page": pages["page"][page_of], **texts}
    marks, runs = lines["owner"], stacked([found.outside.runs for found in ranges])
    given |= {"has_figure": marks & HAS_FIGURE > 0, "is_row": marks & IS_ROW > 0}
    given |= {"is_bold": is_set_in(BOLD, lines, runs), "is_italic": is_set_in(ITALIC, lines, runs)}
    return {
        "pages": relation("pages", pages, doc_id=doc_ids, status=statuses, reason=reasons),
        "lines": relation("lines", lines, **given).filter(marks & IS_MARGIN > 0),
        "extra_lines": relation("extra_lines", lines, **given).filter(marks & IS_PARTED == 0),
    }


def is_set_in(flag: int, lines: Array, runs: Array) -> Array:
    """Tell for each line whether nearly all of its text has a style's flag."""
    shares = (runs["style"] & flag > 0) - MIN_STYLED_SHARE
    return np.bincount(owners(lines["n_runs"]), shares * runs["length"], len(lines)) > 0


def fragment_relations(doc_ids: pa.Array, ranges: list[Extracted]) -> dict[str, pa.Table]:
    fragments = stacked([found.fragments for found in ranges])
    ids = fragments["page"].astype(np.int64) << ID_BITS | fragments["place"]
    edges = stacked([found.col_edges for found in ranges]).astype(np.float32)
    col_edges = pa.ListArray.from_arrays(offsets(fragments["n_cols"] + 1), edges)
    of_cell, of_line = owners(fragments["n_cells"]), owners(fragments["n_lines"])
    lines, texts = stacked_lines([found.cell_lines for found in ranges])
    cell_of_line, side = np.divmod(lines["owner"], 2)
    return {
        "fragments": relation(
            "fragments", fragments, doc_id=doc_ids, fragment_id=ids, col_edges=col_edges
        ),
        "fragment_cells": relation(
            "fragment_cells",
            stacked([found.cells for found in ranges]),
            doc_id=doc_ids.take(of_cell),
            fragment_id=ids[of_cell],
            cell_id=ids[of_cell] << ID_BITS | places(of_cell),
        ),
        "cell_lines": relation(
            "cell_lines",
            lines,
            doc_id=doc_ids.take(of_line),
            cell_id=ids[of_line] << ID_BITS | cell_of_line,
            line=places(of_line << ID_BITS | cell_of_line),
            side=side,
            **texts,
        ),
    }


def whole_text_relations(parts: Sequence[tuple[str, Part]]) -> dict[str, pa.Table]:
    """List every line outside the ruled tables, in the documents that have a record template."""
    read = [
        (doc_id, part.whole_text)
        for doc_id, part in parts
        if isinstance(part, Extracted) and part.whole_text
    ]
    if not read:
        return {}
    doc_ids, pages = pa.array([doc_id for doc_id, _ in read]), [text.pages for _, text in read]
    lines, texts = stacked_lines([text.lines for _, text in read])
    place = {"doc_id": doc_ids.take(owners([*map(len, pages)])), "page": stacked(pages)}
    return {
        "read_documents": pa.table({"doc_id": doc_ids}),
        "page_lines": relation("page_lines", lines, **place, **texts, printed_line=lines["owner"]),
    }


def stacked_lines(parts: list[Lines]) -> tuple[Array, Mapping[str, Any]]:
    """Concatenate the lines' records, and their text and style columns."""
    lines, utf8, runs = (stacked(list(arrays)) for arrays in zip(*parts, strict=True))
    buffers = pa.py_buffer(offsets(lines["n_bytes"])), pa.py_buffer(utf8)
    first_runs = offsets(lines["n_runs"])
    all_runs = pa.StructArray.from_arrays([runs["length"], runs["style"]], type=RUN)
    return lines, {
        "text": pa.StringArray.from_buffers(len(lines), *buffers),
        "style": runs["style"][first_runs[:-1]],
        "runs": pa.ListArray.from_arrays(first_runs, all_runs),
    }


def relation(name: str, records: Array, **given: Any) -> pa.Table:
    schema = PAGE_LINES if name == "page_lines" else SCHEMAS[name]
    columns = [given[column] if column in given else records[column] for column in schema.names]
    return pa.Table.from_arrays(columns, schema=schema)


def stacked(arrays: list[Array]) -> Array:
    return concatenated(arrays, arrays[0].dtype)


def owners(counts: Sequence[int] | Array) -> Array:
    """Repeat each index by its count: (2, 0, 1) gives (0, 0, 2)."""
    return np.repeat(np.arange(len(counts)), counts)


def places(sorted_keys: Array) -> Array:
    """Number the items within each key: (4, 4, 7) gives (0, 1, 0)."""
    return np.arange(len(sorted_keys)) - np.searchsorted(sorted_keys, sorted_keys)


def offsets(counts: Array) -> Array:
    return np.concatenate(([0], np.cumsum(counts))).astype(np.int32)
