"""How fast Word files are written, on one core: python -m tests.benchmarks.docx"""

import io
import time
from functools import partial
from itertools import product

import docx

from tablemill.engine.style import BOLD
from tablemill.engine.writers.docx import write_docx
from tablemill.engine.writers.layout import PageLayout
from tests.engine.writers.samples import cell, points, table

LAYOUT = PageLayout()
N_FILES = 1600


def report_table(n_rows, n_cols=5, seed=0):
    """A shaded header, then labels that each span four rows, beside text and numbers."""
    heading = {"style": points(10) | BOLD, "fill": 0xDDDDDD, "align": "center"}
    cells = [cell(0, col, f"项目 {col}", **heading) for col in range(n_cols)]
    for row, col in product(range(1, n_rows), range(n_cols)):
        if col > 1:
            cells.append(cell(row, col, f"{(seed + row) * col * 37.19:,.2f}", align="right"))
        elif col == 1:
            cells.append(cell(row, col, f"第 {row} 项服务方案完整可行"))
        elif row % 4 == 1:
            cells.append(cell(row, col, f"Group {row}", row_span=min(4, n_rows - row)))
    return table(cells, column_width=70 + seed % 20, header_rows=1, caption=f"Table {seed}")


def write_each(tables):
    return sum(len(write_docx([each], LAYOUT)) for each in tables)


def write_with_cell_api(source):
    document = docx.Document()
    grid = document.add_table(source.n_rows, source.n_cols, style="Table Grid")
    for each in source.cells:
        target = grid.cell(each.row, each.col)
        if each.row_span > 1:
            target.merge(grid.cell(each.row + each.row_span - 1, each.col))
        target.text = each.text
    document.save(io.BytesIO())


def best_seconds(work, repeats=3):
    """Processor time, which other programs on the machine disturb less than the clock."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(label, tables):
    seconds = best_seconds(partial(write_each, tables))
    n_cells = sum(len(each.cells) for each in tables)
    print(
        f"{label:<28}{seconds / len(tables) * 1e3:10.2f} ms a file"
        f"{len(tables) / seconds:10,.0f} files/s{seconds / n_cells * 1e6:8.1f} µs a cell"
    )


def main():
    print(f"template, once: {best_seconds(partial(write_docx, [], LAYOUT), 1) * 1e3:.1f} ms")
    measure("one cell", [table([cell(0, 0)])] * N_FILES)
    measure("19 rows, 82 cells", [report_table(19, seed=seed) for seed in range(N_FILES)])
    for n_rows in (50, 2_000, 20_000):
        measure(f"{n_rows:,} rows", [report_table(n_rows)])
    for n_rows in (19, 50):
        seconds = best_seconds(partial(write_with_cell_api, report_table(n_rows)), 1)
        print(f"{f'python-docx cells, {n_rows} rows':<28}{seconds * 1e3:10.2f} ms a file")


if __name__ == "__main__":
    main()
