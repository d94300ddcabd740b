"""Spare the Python interpreter work that gains nothing."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause garbage collection.

    Records hold no cycles, and searching them for some takes longer than making them.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def hide_pandas() -> None:
    """Make one of tablemill's own processes run as if pandas were not installed.

    Arrow and DuckDB import it only to ask whether an argument is one of its types, and that takes
    as long as importing them both. Arrow would take a None in `sys.modules` for the module.
    """
    sys.meta_path.insert(0, _WithoutPandas())


class _WithoutPandas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("No module named 'pandas'", name=name)
