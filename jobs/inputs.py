"""Refuse a wrong password file or model before any document is read."""

from tablemill.jobs.ocr import ocr_model_file
from tablemill.jobs.options import Options
from tablemill.jobs.passwords import read_passwords


def check_reading_inputs(options: Options) -> None:
    """A model's runtime is imported only if the model is named."""
    read_passwords(options.password_file)
    ocr_model_file(options)
    if options.language_model:
        from tablemill.jobs.stages.score import open_language_model

        open_language_model(options.language_model)
    if options.sheet_model:
        from tablemill.jobs.sheet_model import check_sheet_model

        check_sheet_model(options.sheet_model)
