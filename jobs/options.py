"""What a user can choose about a job."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from tablemill.engine.writers.layout import PageLayout
from tablemill.jobs.errors import JobError

READERS = ("pdfium", "pdfplumber")
SPARE_READER = "pdfplumber"  # for what the other cannot read
TABLE_KINDS = ("all", "ruled")
FORMATS = ("docx", "xlsx", "csv", "html", "md")


@dataclass(frozen=True, kw_only=True)
class Options:
    """Workers receive this record, so it holds the path of the passwords and not the passwords."""

    reader: str = "pdfium"
    tables: str = "all"
    ocr: bool = False
    ocr_model: Path | None = None  # implies `ocr`
    language_model: Path | None = None
    sheet_model: Path | None = None
    records: tuple[Path, ...] = ()  # templates
    password_file: Path | None = None
    timeout: float = 120.0  # seconds without progress
    max_memory: int = 4 << 30  # bytes, for each parser
    ocr_timeout: float = 300.0  # seconds for a scanned page
    ocr_memory: int = 2 << 30  # bytes beyond `max_memory`, for a parser that has begun on a scan

    formats: tuple[str, ...] = ("docx",)
    layout: PageLayout = field(default_factory=PageLayout)
    long_docx: bool = False
    force: bool = False

    jobs: int | None = None  # one for each core
    scheduler: str | None = None
    retry_failed: bool = False
    prune: bool = False

    def __post_init__(self) -> None:
        _check_choice("reader", self.reader, READERS)
        _check_choice("kind of tables", self.tables, TABLE_KINDS)
        for name in self.formats:
            _check_choice("format", name, FORMATS)
        for name in ("timeout", "max_memory", "ocr_timeout", "ocr_memory", "jobs"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise ValueError(f"{name} must be above 0, not {value}.")

    def anchored(self) -> Self:
        """With absolute paths, which mean the same in a worker that has another working folder."""
        return replace(
            self,
            language_model=_absolute(self.language_model),
            ocr_model=_absolute(self.ocr_model),
            sheet_model=_absolute(self.sheet_model),
            records=tuple(path.absolute() for path in self.records),
            password_file=_absolute(self.password_file),
            layout=replace(self.layout, template=_absolute(self.layout.template)),
        )


def format_list(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip() for name in text.lower().split(",")))
    return () if names == ("none",) else names


def _check_choice(what: str, choice: str, known: tuple[str, ...]) -> None:
    if choice not in known:
        raise ValueError(f"{choice!r} is not a known {what}. Choose from: {', '.join(known)}.")


def _absolute(path: Path | None) -> Path | None:
    return path and path.absolute()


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
