"""The relations that extraction stores for a spreadsheet. sql/comments.toml describes them."""

import pyarrow as pa

SHEETS = pa.schema(
    {
        "sheet_number": pa.int32(),
        "sheet": pa.string(),
        "is_hidden": pa.bool_(),
        "encoding": pa.string(),
        "n_cells": pa.int32(),
    }
)
BLOCKS = pa.schema(
    {
        "block": pa.int32(),
        **dict.fromkeys(["kind", "sheet", "sheet_range"], pa.string()),
        **dict.fromkeys(["first_row", "last_row", "first_col", "last_col"], pa.int32()),
        **dict.fromkeys(["n_rows", "n_cols", "n_cells", "table_number"], pa.int32()),
        "confidence": pa.float32(),
        "text": pa.string(),
        "widths": pa.list_(pa.float32()),
        **dict.fromkeys(["frozen_rows", "defined_header_rows"], pa.int32()),
    }
)
SHEET_CELLS = pa.schema(
    {
        **dict.fromkeys(["block", "row", "col", "row_span", "col_span"], pa.int32()),
        **dict.fromkeys(["sheet_row", "sheet_col"], pa.int32()),
        "type": pa.uint8(),
        **dict.fromkeys(["text", "stored_text"], pa.string()),
        **dict.fromkeys(["is_bold", "is_underlined", "is_struck", "is_hidden"], pa.bool_()),
        "fill": pa.int32(),
        **dict.fromkeys(["indent", "outline_level"], pa.uint8()),
    }
)
SHEET_SCHEMAS = {"sheets": SHEETS, "blocks": BLOCKS, "sheet_cells": SHEET_CELLS}
