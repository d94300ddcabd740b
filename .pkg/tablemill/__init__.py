"""Turn a corpus of documents into tables that people can query and edit."""

from typing import TYPE_CHECKING

__all__ = [
    "Cell",
    "Change",
    "ConversionError",
    "ForgetSummary",
    "JobError",
    "Match",
    "PartialWarning",
    "Summary",
    "Table",
    "WriteSummary",
    "connect",
    "diff",
    "find",
    "forget",
    "read",
    "run",
    "write",
]

if TYPE_CHECKING:
    from tablemill.jobs.api import (
        Cell,
        Change,
        ConversionError,
        ForgetSummary,
        JobError,
        Match,
        PartialWarning,
        Summary,
        Table,
        WriteSummary,
        connect,
        diff,
        find,
        forget,
        read,
        run,
        write,
    )
else:

    def __getattr__(name: str) -> object:
        """The API is imported at its first use: every command and worker passes through here."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tablemill.jobs import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
