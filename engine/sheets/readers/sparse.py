"""calamine takes 32 bytes for every slot between a sheet's outermost cells, filled or not.

So a workbook with far-apart cells is given to it as a copy without the unused lines.
"""

import io
import zipfile
from typing import BinaryIO, NamedTuple

import numpy as np

from tablemill.engine.sheets.readers.sparse_ods import squeeze_ods
from tablemill.engine.sheets.readers.sparse_xlsx import squeeze_xlsx
from tablemill.engine.sheets.sheet import Places, Sheet


class Squeezed(NamedTuple):
    file: BinaryIO
    places: Places

    def spread(self, sheet: Sheet, index: int) -> Sheet:
        """The cells back in their places. The merges were never moved."""
        rows, cols = (np.array(lines, np.int32) for lines in self.places(index))
        return sheet._replace(rows=rows[sheet.rows], cols=cols[sheet.cols])


def squeezed(file: BinaryIO) -> Squeezed | None:
    """None where there is no need, or no way."""
    if not zipfile.is_zipfile(file):
        return None
    with zipfile.ZipFile(file) as archive:
        if not (found := squeeze_xlsx(archive) or squeeze_ods(archive)):
            return None
        changed, places = found
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as out:
            for name in archive.namelist():
                out.writestr(name, changed.get(name) or archive.read(name))
    return Squeezed(copy, places)
