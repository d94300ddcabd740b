import subprocess
import sys
from pathlib import Path

READ_AFTER_WARM_UP = """
import sys
from pathlib import Path
from tablemill.engine.extraction import extract_pages
from tablemill.engine.warm_up import warm_up
from tablemill.engine.readers import open_pdf

def loaded():
    modules = [module for name, module in sys.modules.items() if name.startswith("tablemill")]
    things = [thing for module in modules for thing in vars(module).values()]
    return {(k.__name__, s) for k in things if hasattr(k, "py_func") for s in k.signatures}

warm_up()
before = loaded()
for path in Path(sys.argv[1]).glob("*-1.pdf"):
    with open_pdf(path, "pdfium") as pdf:
        extract_pages(pdf, range(1, pdf.n_pages + 1), "all")
print(sorted(name for name, _ in loaded() - before), len(before) > 30)
"""


def test_no_kernel_is_left_to_compile_under_a_documents_time_limit() -> None:
    cases = Path(__file__).parents[1] / "cases"
    printed = subprocess.check_output([sys.executable, "-c", READ_AFTER_WARM_UP, cases], text=True)
    assert printed == "[] True\n"
