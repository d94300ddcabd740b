"""The Arrow schemas of what extraction stores. docs/architecture.md explains the columns."""

import pyarrow as pa


def fields(kind: pa.DataType, names: str) -> list[pa.Field]:
    return [pa.field(name, kind) for name in names.split()]


DOC_ID = fields(pa.string(), "doc_id")
BOX = fields(pa.float32(), "x0 y0 x1 y1")
RUN = pa.struct([("length", pa.int32()), ("style", pa.int64())])
SCHEMAS = {
    "pages": pa.schema(
        DOC_ID
        + fields(pa.int32(), "page")
        + fields(pa.string(), "status reason")
        + fields(pa.float32(), "width height")
        + fields(pa.int32(), "turn")
    ),
    "lines": pa.schema(
        DOC_ID
        + fields(pa.int32(), "page")
        + fields(pa.string(), "text")
        + BOX
        + fields(pa.float32(), "widest_gap")
        + fields(pa.int64(), "style")
    ),
    "fragments": pa.schema(
        DOC_ID
        + fields(pa.int64(), "fragment_id")
        + fields(pa.int32(), "page turn n_rows n_cols n_strays")
        + fields(pa.bool_(), "is_ruled")
        + fields(pa.float32(), "is_table is_right")
        + BOX
        + fields(pa.list_(pa.float32()), "col_edges")
    ),
    "fragment_cells": pa.schema(
        DOC_ID
        + fields(pa.int64(), "fragment_id cell_id")
        + fields(pa.int32(), "row col row_span col_span fill borders")
        + BOX
    ),
    "cell_lines": pa.schema(
        DOC_ID
        + fields(pa.int64(), "cell_id")
        + fields(pa.int32(), "line side angle")
        + fields(pa.string(), "text")
        + BOX
        + fields(pa.float32(), "frame_width frame_height first_word widest_gap")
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
    ]
)
DERIVED = ("tables", "cells", "page_links", "issues")
# A page whose first table a person has joined to the one before, or parted from it.
RULED_BREAKS = pa.schema(DOC_ID + fields(pa.int32(), "page") + fields(pa.bool_(), "joins"))
