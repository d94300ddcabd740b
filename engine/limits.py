"""The largest input that is accepted. Each limit is far above any real document."""

from tablemill.engine.errors import LimitError

MAX_FILE_BYTES = 4 << 30
MAX_PAGES = 100_000
MAX_OBJECTS_PER_PAGE = 1_000_000
MAX_GRID_SLOTS = 1_000_000  # rows times columns of one page's part of a table
MAX_SHEET_SLOTS = 30_000_000  # cells of a sheet, and rows times columns of its tables
# An empty slot costs as much as a filled one, so a table of this many must be filled in part.
MAX_SPARSE_SLOTS = 2_000_000
MAX_SLOTS_PER_CELL = 100


def check_limit(count: int, limit: int, what: str, remedy: str) -> None:
    if count > limit:
        raise LimitError(f"{count:,} {what} is over the limit of {limit:,}; {remedy}")


def check_table(n_rows: int, n_cols: int, n_filled: int) -> None:
    check_limit(n_rows * n_cols, MAX_SHEET_SLOTS, "slots in a table", "split the sheet")
    if n_rows * n_cols > max(MAX_SPARSE_SLOTS, n_filled * MAX_SLOTS_PER_CELL):
        raise LimitError(
            f"a table of {n_rows:,} rows and {n_cols:,} columns has only {n_filled:,} filled "
            "cells; split the sheet, or list its values one to a row"
        )


def check_objects(count: int) -> None:
    check_limit(count, MAX_OBJECTS_PER_PAGE, "objects on a page", "print the page to a simpler PDF")
