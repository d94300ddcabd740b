"""Estimate the memory that the stages after extraction may take, from what was extracted."""

from collections.abc import Iterable

import numpy as np

from tablemill.engine.extracted import Part, Spreadsheet
from tablemill.jobs.options import Options
from tablemill.jobs.parser.messages import Cause, Failure
from tablemill.jobs.parser.process import MIB

LATER_WORK = "building its tables"

# Both err on the high side: a document that is overrated only gets a process of its own.
BYTES_PER_SLOT = 1_400
COPIES_OF_TEXT = 20


def most_memory(parts: Iterable[Part]) -> int:
    return sum(map(_most_memory, parts))


def _most_memory(part: Part) -> int:
    if isinstance(part, Spreadsheet):
        blocks = part.relations["blocks"]
        grids = blocks.filter(blocks["table_number"].is_valid())
        n_bytes = part.relations["sheet_cells"]["text"].nbytes
    else:
        grids, n_bytes = part.fragments, len(part.cell_lines.utf8) + len(part.outside.utf8)
    # A merged cell is one row here, and a writer may fill each slot that it covers.
    n_slots = int(np.asarray(grids["n_rows"], np.int64) @ np.asarray(grids["n_cols"], np.int64))
    return max(n_slots, part.n_rows) * BYTES_PER_SLOT + int(n_bytes) * COPIES_OF_TEXT


def out_of_memory(options: Options) -> Failure:
    limit = options.max_memory // MIB
    return Failure(Cause.MEMORY, f"{LATER_WORK} took over {limit:,} MiB; raise --max-memory")
