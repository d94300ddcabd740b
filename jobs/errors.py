"""Why a job could not be done. In a run, one document's failure is a value and is not raised."""


class JobError(Exception):
    """The message names the cause and the remedy."""


class ConversionError(JobError):
    """The one document of a `convert` failed."""
