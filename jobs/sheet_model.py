"""Refuse a wrong --sheet-model before the work starts, or each workbook would be blamed for it."""

from pathlib import Path

from tablemill.jobs.errors import JobError
from tablemill.models.runtime import Classifier, shipped


def check_sheet_model(path: Path) -> None:
    remedy = "Make one with `tablemill train sheets LABELS -o MODEL`."
    try:
        features = Classifier(path.read_bytes()).features
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise JobError(f"{path} is not a sheet model ({error}). {remedy}") from error
    if features != shipped("sheets/links").features:
        raise JobError(f"{path} is not a sheet model of this version. {remedy}")
