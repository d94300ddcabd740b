"""The largest input that is accepted. Each limit is far above any real document."""

from tablemill.engine.errors import LimitError

MAX_FILE_BYTES = 4 << 30
MAX_PAGES = 100_000
MAX_OBJECTS_PER_PAGE = 1_000_000
MAX_GRID_SLOTS = 1_000_000  # rows times columns of one page's part of a table
MAX_SHEET_SLOTS = 30_000_000  # cells of a sheet, and rows times columns of its tables


def check_limit(count: int, limit: int, what: str, remedy: str) -> None:
    if count > limit:
        raise LimitError(f"{count:,} {what} is over the limit of {limit:,}; {remedy}")


def check_objects(count: int) -> None:
    check_limit(count, MAX_OBJECTS_PER_PAGE, "objects on a page", "print the page to a simpler PDF")
