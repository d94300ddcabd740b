import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
READ_AFTER_WARM_UP = """
import sys
from pathlib import Path
from tablemill.engine.kernel import KERNELS
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.warm_up import warm_up

def loaded():
    return {(name, types) for name, one in KERNELS.items() for types in one.entry.signatures}

warm_up("pdf")
before = loaded()
for path in Path(sys.argv[1]).glob("*-1.pdf"):
    with open_pdf(path, "pdfium") as pdf:
        extract_pages(pdf, range(1, pdf.n_pages + 1), "all")
print(sorted(name for name, _ in loaded() - before), len(before) > 15)
"""
PRINT_CELLS = """
import sys
from pathlib import Path
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf

for name in ("t_merge_total-1", "three_line_grouped_header-1"):
    with open_pdf(Path(sys.argv[1], f"{name}.pdf"), "pdfium") as pdf:
        found = extract_pages(pdf, [1], "all")
    assert len(found.cells) and not found.problems, found.problems
    print([found.cells[field].tolist() for field in ("row", "col", "row_span", "col_span")])
    print(found.cell_lines.utf8.tobytes())
"""


def python(*arguments, **environment):
    return subprocess.check_output([sys.executable, *arguments], env=os.environ | environment)


def test_no_kernel_is_left_to_compile_under_a_documents_time_limit():
    assert python("-c", READ_AFTER_WARM_UP, CASES) == b"[] True\n"


def test_kernels_give_the_same_cells_as_plain_python():
    assert python("-c", PRINT_CELLS, CASES, NUMBA_DISABLE_JIT="1") == python(
        "-c", PRINT_CELLS, CASES
    )


@pytest.mark.parametrize(("kind", "other"), [("pdf", ".sheets."), ("sheet", ".pdf.")])
def test_a_kind_of_file_needs_only_its_own_kernels(kind, other):
    listed = python("-m", "tablemill.engine.compiling", "list", kind, NUMBA_DISABLE_JIT="1")
    modules = {module for module, _, _ in pickle.loads(listed)}
    assert len(modules) > 2
    assert not [module for module in modules if other in module]
