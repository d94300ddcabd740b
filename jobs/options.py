"""Declare each option of a job, once.

Its flag (cli/flags.py), its Python keyword (api/keywords.py), its part in a document's stamp
(store/recipe.py) and its line in docs/commands.md all come from the declaration in `Options`.
"""

import os
import re
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from tablemill.engine.writers.layout import PageLayout
from tablemill.jobs.errors import JobError

READERS = ("pdfium", "pdfplumber")
SPARE_READER = "pdfplumber"  # for what the other cannot read
TABLE_KINDS = ("all", "ruled")
FORMATS = ("docx", "xlsx", "csv", "html", "md", "jsonl")
PAGE_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?")

# The commands and Python functions that take an option.
PARSING = ("read", "convert", "run", "review")
READING = ("read", "convert", "run")
WRITING = ("convert", "run", "write")
PARALLEL = ("run", "write")
NIGHTLY = ("run",)
ONE_FILE = ("read", "convert")

Value = TypeVar("Value")


class Kind(Enum):
    """The kind of value that an option takes. The help shows its name."""

    SWITCH = auto()
    CHOICE = auto()
    FILE = auto()
    DIR = auto()
    TEMPLATE = auto()  # a file, and the flag may be repeated
    LIST = auto()  # of formats
    PAGES = auto()  # such as 3-7,12
    SECONDS = auto()
    SIZE = auto()  # bytes in Python, and such as 4G in a flag
    CM = auto()
    N = auto()
    ADDRESS = auto()
    NAME = auto()


class Stamp(Enum):
    """The documents that a run does again when an option changes."""

    ROWS = auto()  # all of them
    STAGES = auto()  # all, from their stored extraction
    SCANS = auto()  # those with scanned pages
    TEXT = auto()  # those that may be text files
    WORD = auto()  # all, from their stored tables, if Word files are asked for
    FILES = auto()  # all, from their stored tables, in every format
    LIMITS = auto()  # those that failed for lack of time, memory or a password


class Option(NamedTuple):
    default: Any
    kind: Kind
    commands: tuple[str, ...]
    help: str  # Markdown, as docs/commands.md shows it
    stamp: Stamp | None = None
    choices: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # where they are not just the option's name

    def from_python(self, value: Any) -> Any:
        """Convert a keyword's value: a path may be text, and a list may be a single item."""
        if self.kind is Kind.LIST:
            return format_list(value if isinstance(value, str) else ",".join(value) or "none")
        if self.kind is Kind.PAGES and value is not None:
            return page_ranges(
                ",".join(map(str, [value] if isinstance(value, str | int) else value))
            )
        if self.kind is Kind.TEMPLATE:
            return tuple(map(Path, [value] if isinstance(value, str | os.PathLike) else value))
        return Path(value) if self.kind in (Kind.FILE, Kind.DIR) and value is not None else value


def option(
    default: Value,
    kind: Kind,
    commands: tuple[str, ...],
    text: str,
    stamp: Stamp | None = None,
    **more: tuple[str, ...],
) -> Value:
    return field(
        default=default, metadata={"option": Option(default, kind, commands, text, stamp, **more)}
    )


@dataclass(frozen=True, kw_only=True)
class Options:
    """What the user chose. Workers receive it, so it holds the passwords' path and not them."""

    pages: tuple[range, ...] | None = option(
        None, Kind.PAGES, ONE_FILE, "Read only these pages of a PDF, such as `3-7,12`"
    )
    reader: str = option(
        "pdfium", Kind.CHOICE, READING, "The PDF parser", Stamp.ROWS, choices=READERS
    )
    tables: str = option(
        "all",
        Kind.CHOICE,
        READING,
        "`ruled` leaves out unruled tables",
        Stamp.ROWS,
        choices=TABLE_KINDS,
    )
    ocr: bool = option(
        False, Kind.SWITCH, READING, "Read [scanned pages](scans.md) too", Stamp.SCANS
    )
    ocr_model: Path | None = option(
        None, Kind.DIR, READING, "Read scans with this model, for another script", Stamp.SCANS
    )
    language_model: Path | None = option(
        None, Kind.DIR, READING, "A [model](models.md) that settles doubtful joins", Stamp.STAGES
    )
    sheet_model: Path | None = option(
        None,
        Kind.FILE,
        READING,
        "A link model for your own [spreadsheets](spreadsheets.md)",
        Stamp.ROWS,
    )
    encoding: str | None = option(
        None,
        Kind.NAME,
        READING,
        "The [encoding](spreadsheets.md#encodings) of text files that are not Unicode",
        Stamp.TEXT,
    )
    password_file: Path | None = option(
        None, Kind.FILE, PARSING, "Passwords to try, one a line", Stamp.LIMITS
    )
    timeout: float = option(
        120.0,
        Kind.SECONDS,
        PARSING,
        "Give up a document after this long without finishing a page",
        Stamp.LIMITS,
    )
    max_memory: int = option(
        4 << 30,
        Kind.SIZE,
        PARSING,
        "Give up a document that needs more memory than this",
        Stamp.LIMITS,
    )
    ocr_timeout: float = option(
        300.0, Kind.SECONDS, READING, "Give up a scanned page after this long", Stamp.LIMITS
    )
    ocr_memory: int = option(
        2 << 30,
        Kind.SIZE,
        READING,
        "Give up a scanned page whose parser grows this far past `--max-memory`",
        Stamp.LIMITS,
    )

    # A document's stamp lists its formats one by one, so that asking for fewer redoes nothing.
    formats: tuple[str, ...] = option(
        ("docx",),
        Kind.LIST,
        WRITING,
        f"Any of `{','.join(FORMATS)}`. By default `convert` follows the extension of `-o`. "
        "With `none`, `run` builds only the catalog",
        flags=("--format",),
    )
    page_width: float = option(
        PageLayout.width, Kind.CM, WRITING, "The Word page's width", Stamp.WORD
    )
    page_height: float = option(
        PageLayout.height, Kind.CM, WRITING, "The Word page's height", Stamp.WORD
    )
    margin: float = option(
        PageLayout.margin, Kind.CM, WRITING, "The Word page's margins", Stamp.WORD
    )
    template: Path | None = option(
        None,
        Kind.FILE,
        WRITING,
        "A .docx or .dotx whose styles, page set-up and headers to use",
        Stamp.WORD,
    )
    long_docx: bool = option(
        False,
        Kind.SWITCH,
        WRITING,
        "Write even a sheet's table of over 5,000 rows to Word",
        Stamp.WORD,
    )
    include_hidden: bool = option(
        False,
        Kind.SWITCH,
        WRITING,
        "Write a workbook's hidden sheets, rows and columns too",
        Stamp.FILES,
    )
    force: bool = option(
        False, Kind.SWITCH, WRITING, "Overwrite outputs that were edited, or are not tablemill's"
    )

    jobs: int | None = option(
        None,
        Kind.N,
        PARALLEL,
        "The number of workers; by default one for each core",
        flags=("-j", "--jobs"),
    )
    # Stamped by what the templates say, so that a comment in one redoes nothing.
    records: tuple[Path, ...] = option(
        (), Kind.TEMPLATE, NIGHTLY, 'Also read ["Key: value" records](records.md); repeatable'
    )
    retry_failed: bool = option(
        False, Kind.SWITCH, NIGHTLY, "Try every failed document and page again"
    )
    prune: bool = option(False, Kind.SWITCH, NIGHTLY, "Delete the data of sources that are gone")
    scheduler: str | None = option(
        None, Kind.ADDRESS, NIGHTLY, "Run on this Dask cluster, over shared storage"
    )

    def __post_init__(self) -> None:
        _ = self.layout  # it checks the page's sizes and the template
        _check_choice("reader", self.reader, READERS)
        _check_choice("kind of tables", self.tables, TABLE_KINDS)
        if self.encoding is not None:
            _check_encoding(self.encoding)
        for name in self.formats:
            _check_choice("format", name, FORMATS)
        for name, value in self._given(Kind.SECONDS, Kind.SIZE, Kind.N).items():
            if not value > 0:
                raise ValueError(f"{name} must be above 0, not {value}.")

    @cached_property
    def layout(self) -> PageLayout:
        return PageLayout(self.page_width, self.page_height, self.margin, self.template)

    def anchored(self) -> Self:
        """Make the paths absolute, since a worker may have another working folder."""
        paths = {name: path.absolute() for name, path in self._given(Kind.FILE, Kind.DIR).items()}
        return replace(self, **paths, records=tuple(path.absolute() for path in self.records))

    def _given(self, *kinds: Kind) -> dict[str, Any]:
        values = {name: getattr(self, name) for name, each in OPTIONS.items() if each.kind in kinds}
        return {name: value for name, value in values.items() if value is not None}


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Options)}


# What a store keeps from run to run: all that shapes its results. Limits belong to the machine.
REMEMBERED = [
    name
    for name, each in OPTIONS.items()
    if each.stamp not in (None, Stamp.LIMITS) or name in ("formats", "records", "password_file")
]


def options_for(command: str) -> dict[str, Option]:
    return {name: each for name, each in OPTIONS.items() if command in each.commands}


def format_list(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip() for name in text.lower().split(",")))
    return () if names == ("none",) else names


def page_ranges(text: str) -> tuple[range, ...]:
    ranges = []
    for part in text.split(","):
        match = PAGE_RANGE.fullmatch(part)
        pages = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not pages or pages.start < 1:
            raise ValueError(f"{part!r} is not a page or a range. Count from 1, as in 3-7,12.")
        ranges.append(pages)
    return tuple(ranges)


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


def _check_encoding(name: str) -> None:
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError):
        raise ValueError(
            f"{name!r} is not a known encoding. Name one such as windows-1251, gbk or big5."
        ) from None


def _check_choice(what: str, choice: str, known: tuple[str, ...]) -> None:
    if choice not in known:
        raise ValueError(f"{choice!r} is not a known {what}. Choose from: {', '.join(known)}.")
