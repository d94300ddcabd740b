"""Why a job could not be done. In a run, one document's failure is a value and is not raised."""


class JobError(Exception):
    """The message names the cause and the remedy."""


class ConversionError(JobError):
    """The one document of a `convert` failed."""


def is_ctrl_c(error: Exception) -> bool:
    """DuckDB turns a KeyboardInterrupt during a query into this, with no type of its own."""
    return type(error) is RuntimeError and error.args == ("Query interrupted",)
