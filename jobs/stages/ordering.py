"""Sort the cells, which arrive nearly in order. A sort in SQL would hold them all twice over."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.arrays import Array

PIECE_ROWS = 1 << 16


def in_table_order(cells: pa.Table, tables: pa.Table) -> pa.Table:
    """By table, row and column. `cells` is let go of piece by piece, so keep no hold on it."""
    order = np.argsort(_slots(cells, tables), kind="stable")
    still_needed = np.minimum.accumulate(order[::-1])[::-1]
    pieces, n_dropped = [cells.schema.empty_table()], 0
    for start in range(0, len(order), PIECE_ROWS):
        cells, n_dropped = cells.slice(still_needed[start] - n_dropped), still_needed[start]
        wanted = order[start : start + PIECE_ROWS] - n_dropped
        near = cells.slice(0, wanted.max() + 1)
        # Unlike Arrow's own pool, the system's can reuse what DuckDB's batches gave back.
        pieces.append(pc.take(near, wanted, memory_pool=pa.system_memory_pool()))
    return pa.concat_tables(pieces[1:] or pieces)


def _slots(cells: pa.Table, tables: pa.Table) -> Array:
    """Each cell's place, were all the tables' grids laid end to end."""
    owners = pc.index_in(cells["table_id"], tables["table_id"]).to_numpy()
    n_cols = tables["n_cols"].to_numpy().astype(np.int64)
    sizes = n_cols * tables["n_rows"].to_numpy()
    starts = np.cumsum(sizes) - sizes
    rows, cols = cells["row"].to_numpy(), cells["col"].to_numpy()
    return np.asarray(starts[owners] + rows * n_cols[owners] + cols)
