"""Define the errors that stop a job. In a run, one document's failure is a value instead."""


class JobError(Exception):
    """A job cannot be done. The message names the cause and the remedy."""


class ConversionError(JobError):
    """The one document of a `convert` failed."""


def is_ctrl_c(error: Exception) -> bool:
    """Tell whether Ctrl-C stopped a query. DuckDB has no exception class for that."""
    return type(error) is RuntimeError and error.args == ("Query interrupted",)
