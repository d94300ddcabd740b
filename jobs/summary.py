"""Count and time what a job did, and put it into words."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from tablemill.engine.writers.table import TableRecord

# Control characters, and those that reorder or break a line of a terminal.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

STAGES = ("discover", "extract", "derive", "write", "publish")

ISSUES_QUERY = "select path, page, detail from issues join documents using (doc_id) where kind = "

# Takes the number of documents to read and a way to count those done; shows them while it is open.
Progress = Callable[[int, Callable[[], int]], AbstractContextManager[object]]


def printable(text: str) -> str:
    """Escape text into one line that a terminal shows and does not obey."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_table(table: TableRecord) -> str:
    size = f"{counted(table.n_rows, 'row')}, {counted(table.n_cols, 'column')}"
    return f"Table {table.number}, {_place(table)}: {size}"


def _place(table: TableRecord) -> str:
    if not table.pages:
        return printable(f"{table.sheet}!{table.sheet_range}")
    return page_span(table.pages)


def page_span(pages: Sequence[int]) -> str:
    first, last = pages[0], pages[-1]
    return f"page {first}" if first == last else f"pages {first}-{last}"


class FileProblem(NamedTuple):
    kind: str  # failed, partial, edited, correction, unreadable, offline, damaged, source or copy
    root: str
    path: str
    detail: str

    def __str__(self) -> str:
        folder = self.root and self.root.rstrip("/") + "/"
        return printable(f"{self.kind}: {folder}{self.path}: {self.detail}")


class RecordCount(NamedTuple):
    """What one template found in the documents of a run."""

    template: str
    records: int
    rejects: int

    def __str__(self) -> str:
        found = f"{counted(self.records, 'record')}, {counted(self.rejects, 'reject')}"
        nothing = "matched nothing in this run's documents. Check its `keys` and `files`."
        return printable(f"Template {self.template}: {found if self.records else nothing}")


@dataclass(frozen=True)
class Summary:
    """What a run did, with the work that it took over from one that was cut short."""

    documents: int  # new, changed or tried again
    failed: int
    partial: int
    pages: int
    tables: int
    unchanged: int
    missing: int  # in the whole store
    pruned: int
    skipped: int  # files that are not documents
    seconds: float
    stage_seconds: Mapping[str, float]  # added up over the workers
    problems: Sequence[FileProblem] = ()
    with_stray_text: int = 0  # of `documents`: those with figures that reached no cell
    with_ambiguous_numbers: int = 0  # those with figures such as 5.000 that have no value
    records: Sequence[RecordCount] = ()  # empty if no document was read

    def lines(self) -> Iterator[str]:
        yield from map(str, self.problems)
        listed = sum(problem.kind in ("failed", "partial") for problem in self.problems)
        if (unlisted := self.failed + self.partial - listed) > 0:
            yield f"... and {unlisted:,} more, which `tablemill status` lists."
        for kind, count, fault in (
            ("stray_text", self.with_stray_text, "reached no cell"),
            ("ambiguous_number", self.with_ambiguous_numbers, "are ambiguous and have no value"),
        ):
            if count:
                yield (
                    f"Figures {fault} in {counted(count, 'document')}. "
                    f"To list them: tablemill sql STORE \"{ISSUES_QUERY}'{kind}'\""
                )
        yield from map(str, self.records)
        yield self.headline()

    def headline(self) -> str:
        done = (
            counted(self.documents, "document"),
            counted(self.pages, "page"),
            counted(self.tables, "table"),
        )
        notable = ("partial", "unchanged", "missing", "pruned", "skipped")
        others = [f"{count:,} {name}" for name in notable if (count := getattr(self, name))]
        return f"{', '.join(done)} in {self.seconds:.1f} s; " + ", ".join(
            [f"{self.failed:,} failed", *others]
        )


@dataclass(frozen=True)
class WriteSummary:
    """What `write` did."""

    documents: int
    tables: int
    failed: int  # documents whose files could not be written
    seconds: float
    problems: Sequence[FileProblem]

    def lines(self) -> Iterator[str]:
        yield from map(str, self.problems)
        done = f"{counted(self.tables, 'table')} of {counted(self.documents, 'document')}"
        yield f"{done} in {self.seconds:.1f} s; {self.failed:,} failed"


@dataclass(frozen=True)
class ForgetSummary:
    """What `forget` did."""

    forgotten: Sequence[str]  # the sources' full paths
    problems: Sequence[FileProblem]  # what is left, and is not tablemill's to delete

    def lines(self) -> Iterator[str]:
        yield from (printable(f"forgotten: {location}") for location in self.forgotten)
        yield from map(str, self.problems)
        yield f"{counted(len(self.forgotten), 'document')} forgotten"


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = dict.fromkeys(STAGES, 0.0)
        self._started = time.perf_counter()

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.seconds[stage] += time.perf_counter() - start

    def add(self, seconds: Mapping[str, float]) -> None:
        for stage, spent in seconds.items():
            self.seconds[stage] += spent


def no_progress(total: int, count_done: Callable[[], int]) -> AbstractContextManager[object]:
    return nullcontext()
