"""What a job did."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablemill.jobs.names import counted, printable


class Problem(NamedTuple):
    kind: str  # failed, partial, edited, correction or unreadable
    root: str
    path: str
    detail: str

    def __str__(self) -> str:
        folder = self.root and self.root.rstrip("/") + "/"
        return printable(f"{self.kind}: {folder}{self.path}: {self.detail}")


@dataclass(frozen=True)
class Summary:
    """The counts include what this run took over from one that was cut short."""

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
    problems: Sequence[Problem] = ()

    def lines(self) -> Iterator[str]:
        yield from map(str, self.problems)
        listed = sum(problem.kind in ("failed", "partial") for problem in self.problems)
        if unlisted := self.failed + self.partial - listed:
            yield f"... and {unlisted:,} more, which `tablemill status` lists."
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
    problems: Sequence[Problem]

    def lines(self) -> Iterator[str]:
        yield from map(str, self.problems)
        done = f"{counted(self.tables, 'table')} of {counted(self.documents, 'document')}"
        yield f"{done} in {self.seconds:.1f} s; {self.failed:,} failed"
