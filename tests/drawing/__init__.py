"""Draw small PDFs, and read their tables in this process."""

from tests.drawing.pen import LEFT, TOP, Pen, Rows
from tests.drawing.shard import Document, Shard, as_rows

__all__ = ["LEFT", "TOP", "Document", "Pen", "Rows", "Shard", "as_rows"]
