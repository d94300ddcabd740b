"""The extract stage: check what the parser needs, and give each of its replies a status.

The sources themselves are read by the child process of `jobs/parser`.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tablemill.engine.extracted import Part, Spreadsheet
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options, ocr_model_file
from tablemill.jobs.parser.messages import Cause, Failure, Parsed, Reply
from tablemill.jobs.store.shards import Attempt, SourceFile
from tablemill.jobs.summary import printable
from tablemill.jobs.user_files import read_passwords

LISTED_PAGES = 5
PAGE_STATES = {"failed": "unreadable", "needs_ocr": "needs OCR"}


def check_reading_inputs(options: Options) -> None:
    """Refuse a wrong password file or model before any document is read.

    A model's runtime is imported only if the model is named.
    """
    read_passwords(options.password_file)
    ocr_model_file(options)
    if options.language_model:
        from tablemill.jobs.stages.score import open_language_model

        open_language_model(options.language_model)
    if options.sheet_model:
        check_sheet_model(options.sheet_model)


def check_sheet_model(path: Path) -> None:
    """Refuse a wrong --sheet-model, for which each workbook would otherwise be blamed."""
    from tablemill.models.runtime import Classifier, shipped

    remedy = "Make one with `tablemill train sheets LABELS -o MODEL`."
    try:
        features = Classifier(path.read_bytes()).features
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise JobError(f"{path} is not a sheet model ({error}). {remedy}") from error
    if features != shipped("sheets/links").features:
        raise JobError(f"{path} is not a sheet model of this version. {remedy}")


class ParsedDocument(NamedTuple):
    attempt: Attempt
    parts: Sequence[Part] = ()  # none, unless it was converted


def document_from(source: SourceFile, reply: Reply) -> ParsedDocument:
    match reject_unread(reply):
        case Failure(cause, error, sha256):
            return ParsedDocument(Attempt(source, "failed", sha256, printable(error), cause))
        case Parsed(sha256, n_pages, parts) as parsed:
            note = describe_flaws(parsed)
            status = "partial" if note else "ok"
            page_cause = parsed.cause or (Cause.CONTENT if _pages(parsed)["failed"] else None)
            attempt = Attempt(source, status, sha256, note, page_cause, n_pages)
            return ParsedDocument(
                attempt._replace(has_scans=any(part.has_scans for part in parts)), parts
            )
    return ParsedDocument(Attempt(source, "unchanged", reply.sha256))


def reject_unread(reply: Reply) -> Reply:
    """Turn a reply in which every page failed into a failure of the document."""
    if isinstance(reply, Parsed) and 0 < len(_pages(reply)["failed"]) == reply.n_pages:
        return Failure(
            Cause.CONTENT, f"no page could be read; {describe_flaws(reply)}", reply.sha256
        )
    return reply


def describe_flaws(parsed: Parsed) -> str | None:
    """Say what was not read for sure, as in `needs OCR: pages 2, 3 (the page is a scan)`."""
    notes = [
        f"{PAGE_STATES[status]}: {_listed(list(reasons))} ({next(iter(reasons.values()))})"
        for status, reasons in sorted(_pages(parsed).items())
        if status in PAGE_STATES
    ]
    notes += [part.doubt for part in parsed.parts if isinstance(part, Spreadsheet) and part.doubt]
    return printable("; ".join(notes)) or None


def _pages(parsed: Parsed) -> dict[str, dict[int, str]]:
    """Group the pages that are not ok by their status, each with its reason."""
    pages: dict[str, dict[int, str]] = defaultdict(dict)
    for part in parsed.parts:
        for page, status, reason in part.problems:
            pages[status][page] = reason
    return pages


def _listed(pages: list[int]) -> str:
    more = f" and {len(pages) - LISTED_PAGES:,} more" if len(pages) > LISTED_PAGES else ""
    return f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages[:LISTED_PAGES]))}{more}"
