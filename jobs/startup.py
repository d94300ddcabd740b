"""Shorten the start of tablemill's own processes. A user's program is never touched."""

import sys


def hide_pandas() -> None:
    """Make this process run as if pandas were not installed.

    Arrow and DuckDB import it only to ask whether an argument is one of its types, and that takes
    as long as importing them both. Arrow would take a None in `sys.modules` for the module.
    """
    sys.meta_path.insert(0, _WithoutPandas())


class _WithoutPandas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("No module named 'pandas'", name=name)
