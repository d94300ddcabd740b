import runpy
import subprocess
import sys
from pathlib import Path

from tablemill.engine import kernel as kernels

READ_AFTER_WARM_UP = """
import sys
from pathlib import Path
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.warm_up import warm_up
from tablemill.engine.pdf.readers import open_pdf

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


def test_a_change_anywhere_in_the_engine_outdates_a_cached_kernel(tmp_path, monkeypatch):
    def is_found_in_cache():
        compiled = kernels.kernel(runpy.run_path(file, run_name=__name__)["one"])
        assert compiled() == 1
        return bool(compiled.stats.cache_hits)

    file = tmp_path / "module.py"
    file.write_text("def one(): return 1")
    assert [is_found_in_cache(), is_found_in_cache()] == [False, True]
    monkeypatch.setattr(kernels, "ENGINE_DIGEST", b"upgraded")
    assert not is_found_in_cache()
