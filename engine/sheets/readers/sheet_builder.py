"""Make a sheet of cells that a file lists one by one."""

import numpy as np

from tablemill.engine.errors import DamagedWorkbookError
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.sheet import Sheet

MAX_ROWS, MAX_COLUMNS = 1 << 24, 1 << 14


class SheetBuilder:
    """Collects a sheet's values and merges, in any order."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, object]] = {}
        self._merges: list[tuple[int, int, int, int]] = []

    def put(self, row: int, col: int, value: object, height: int = 1, width: int = 1) -> None:
        if not (0 <= row <= MAX_ROWS - height and 0 <= col <= MAX_COLUMNS - width):
            raise DamagedWorkbookError(f"row {row + 1:,}, column {col + 1:,} is outside the sheet")
        if value not in (None, ""):
            self._rows.setdefault(row, {})[col] = value
        if height > 1 or width > 1:
            self._merges.append((row, col, row + height - 1, col + width - 1))

    def places(self) -> set[tuple[int, int]]:
        return {(row, col) for row, values in self._rows.items() for col in values}

    def sheet(self, name: str) -> Sheet:
        numbers = sorted(self._rows)
        rows = map(self._rows.pop, numbers)
        sheet = pack(name, (list(map(row.get, range(max(row) + 1))) for row in rows))
        return sheet._replace(
            rows=np.array(numbers, np.int32)[sheet.rows],
            merges=np.array(self._merges, np.int32).reshape(-1, 4),
        )
