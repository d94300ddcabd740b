"""The flags that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from tablemill.engine.writers.layout import PageLayout
from tablemill.jobs.options import FORMATS, READERS, TABLE_KINDS, Options, format_list

Function = TypeVar("Function", bound=Callable[..., Any])

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
PATH = click.Path(readable=False, path_type=Path)
SIZE = re.compile(r"(\d+(?:\.\d+)?) ?(?:([kmgt])(?:i?b)?)?", re.IGNORECASE)
DEFAULTS = Options()


JOBS_FLAG = click.option(
    "-j", "--jobs", type=int, metavar="N", help="Workers.  [default: one for each core]"
)


def memory_size(text: str) -> int:
    """Bytes, from such as 512M or 4G. A bare number is in MiB."""
    if not (match := SIZE.fullmatch(text)):
        raise click.BadParameter(f"{text!r} is not a size such as 512M or 4G.")
    return int(float(match[1]) * 1024 ** "_kmgt".index((match[2] or "m").lower()))


def _flag(name: str, help_text: str, **settings: Any) -> Callable[[Function], Function]:
    return click.option(name, help=help_text, show_default=True, **settings)


def _centimetres(name: str, what: str, default: float) -> Callable[[Function], Function]:
    return _flag(name, f"The Word page's {what}.", type=float, default=default, metavar="CM")


def format_flag(help_text: str, default: str | None) -> Callable[[Function], Function]:
    """Any of the formats, parted by commas."""
    metavar = ",".join(FORMATS)
    return click.option(
        "--format", "formats", type=format_list, default=default, metavar=metavar, help=help_text
    )


PARSER_FLAGS: list[Callable[[Any], Any]] = [
    _flag("--password-file", "Passwords to try, one a line.", type=FILE),
    _flag(
        "--timeout",
        "Give up a document after this long without finishing a page.",
        type=float,
        default=DEFAULTS.timeout,
        metavar="SECONDS",
    ),
    _flag(
        "--max-memory",
        "Give up a document whose parser grows past this.",
        type=memory_size,
        default=f"{DEFAULTS.max_memory >> 30}G",
        metavar="SIZE",
    ),
]
READING_FLAGS: list[Callable[[Any], Any]] = [
    _flag("--reader", "The PDF parser.", type=click.Choice(READERS), default=DEFAULTS.reader),
    _flag("--tables", "Which to find.", type=click.Choice(TABLE_KINDS), default=DEFAULTS.tables),
    _flag("--ocr", "Read scanned pages too.", is_flag=True),
    _flag("--ocr-model", "Read scans with a model for another script.", type=FOLDER, metavar="DIR"),
    _flag(
        "--ocr-timeout",
        "Give up a scanned page after this long.",
        type=float,
        default=DEFAULTS.ocr_timeout,
        metavar="SECONDS",
    ),
    _flag(
        "--ocr-memory",
        "What a scanned page may take beyond --max-memory.",
        type=memory_size,
        default=f"{DEFAULTS.ocr_memory >> 30}G",
        metavar="SIZE",
    ),
    _flag("--language-model", "A model that settles doubtful joins.", type=FOLDER, metavar="DIR"),
    _flag("--sheet-model", "A link model for your own spreadsheets.", type=FILE),
    *PARSER_FLAGS,
]
WRITING_FLAGS: list[Callable[[Any], Any]] = [
    _centimetres("--page-width", "width", DEFAULTS.layout.width),
    _centimetres("--page-height", "height", DEFAULTS.layout.height),
    _centimetres("--margin", "margins", DEFAULTS.layout.margin),
    _flag("--template", "A .docx or .dotx whose styles, page and headers to use.", type=FILE),
    _flag("--long-docx", "Write even a very long sheet table to Word.", is_flag=True),
    _flag("--force", "Overwrite outputs that were edited, or are not tablemill's.", is_flag=True),
]


def conversion_flags(command: Function) -> Function:
    return _with_flags(command, READING_FLAGS + WRITING_FLAGS)


def writing_flags(command: Function) -> Function:
    return _with_flags(command, WRITING_FLAGS)


def parser_flags(command: Function) -> Function:
    return _with_flags(command, PARSER_FLAGS)


def _with_flags(command: Function, flags: list[Callable[[Any], Any]]) -> Function:
    for flag in reversed(flags):
        command = flag(command)
    return command


def check_some_format(formats: tuple[str, ...]) -> None:
    if not formats:
        raise click.UsageError("--format none would write nothing. Name a format.")


def options_from(
    page_width: float = DEFAULTS.layout.width,
    page_height: float = DEFAULTS.layout.height,
    margin: float = DEFAULTS.layout.margin,
    template: Path | None = None,
    **flags: Any,
) -> Options:
    try:
        return Options(layout=PageLayout(page_width, page_height, margin, template), **flags)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
