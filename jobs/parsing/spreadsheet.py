"""Parse one spreadsheet, in the child."""

from collections.abc import Callable

from tablemill.engine.errors import DamagedWorkbookError, DocumentError
from tablemill.engine.extracted import Spreadsheet
from tablemill.engine.sheets.blocks import find_blocks
from tablemill.engine.sheets.extraction import extract_sheets
from tablemill.engine.sheets.readers import read_tabs
from tablemill.engine.sheets.sheet import Block, Sheet
from tablemill.jobs.parsing.messages import Request


def parse_spreadsheet(request: Request, beat: Callable[[None], None]) -> Spreadsheet:
    def cut(sheet: Sheet) -> list[Block]:
        beat(None)
        return find_blocks(sheet, request.sheet_model)

    try:
        return extract_sheets(read_tabs(request.path), cut)
    except (DocumentError, MemoryError, OSError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise DamagedWorkbookError(repr(error)) from error
