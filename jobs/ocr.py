"""Which model reads scans, if any does."""

from pathlib import Path

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options


def ocr_model_file(options: Options) -> Path | None:
    """Raises if the extra is missing, or if the user's own model does not load."""
    if not (options.ocr or options.ocr_model):
        return None
    from tablemill.models.recognition import RecognitionError, find_model, load_recogniser

    try:
        model = find_model(options.ocr_model)
        if options.ocr_model:
            load_recogniser(model)
    except RecognitionError as error:
        raise JobError(str(error)) from error
    return model
