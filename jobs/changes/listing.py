"""Read `changes` and put it into words, for `tablemill diff`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.summary import counted, printable

KEPT_DAYS = 30
UNRECORDED = "an earlier release recorded none"


class Change(NamedTuple):
    """A row of the relation `changes`."""

    run_id: int
    doc_id: str
    path: str
    kind: str
    table_number: int | None
    row: int | None
    col: int | None
    row_label: str | None
    column_name: str | None
    old_text: str | None
    new_text: str | None

    def __str__(self) -> str:
        subject, _, event = self.kind.partition("_")
        texts = " -> ".join(_quoted(self.old_text, self.new_text))
        if subject == "document":
            head = f"{event}: {self.path}"
        elif subject == "cell":
            names = ", column ".join(_quoted(self.row_label, self.column_name))
            head = f"  table {self.table_number}, row {names}"
        else:
            head = f"  table {self.table_number}, {subject} {event}"
        return printable(f"{head}: {texts}" if texts else head)


class Diff(NamedTuple):
    """What the runs after `since` changed."""

    since: int
    last_run: int
    n_pruned: int
    n_expired: int  # runs whose changes are no longer kept
    n_unrecorded: int  # runs that an earlier release made
    changes: Iterable[Change]

    def lines(self) -> Iterator[str]:
        events: Counter[str] = Counter()
        run = None
        for change in self.changes:
            if change.run_id != run:
                run = change.run_id
                yield f"Run {run}\n"
            if change.table_number is None:
                events[change.kind.removeprefix("document_")] += 1
            yield f"{change}\n"
        counts = [f"{counted(n, 'document')} {event}" for event, n in sorted(events.items())]
        if self.n_pruned:
            counts.append(f"{counted(self.n_pruned, 'document')} pruned, of which nothing is kept")
        span = f"Since run {self.since}" if self.since else "Since the store was made"
        yield f"{span}: {', '.join(counts) or 'no changes'}\n"

    @property
    def warning(self) -> str | None:
        # Both count from the first run that was asked for, so the greater covers the other.
        if not (n_runs := max(self.n_expired, self.n_unrecorded)):
            return None
        is_expired = n_runs == self.n_expired
        reason = f"they are kept for {KEPT_DAYS} days" if is_expired else UNRECORDED
        return f"The changes of {counted(n_runs, 'run')} are left out, as {reason}."


@contextmanager
def open_diff(store: Store, since: int | None) -> Iterator[Diff]:
    """Read the changes after the run `since`, or those of the last run."""
    with open_catalog(store) as db:
        span = db.execute(sql.text("changes/span"), {"since": since, "days": KEPT_DAYS})
        [(since, last_run, last_unrecorded, n_pruned, n_expired)] = span.fetchall()
        if not 0 <= since <= last_run:
            raise JobError(f"The store has no run {since}. Its last is {last_run}.")
        n_unrecorded = max(last_unrecorded - since, 0)
        if n_unrecorded and last_unrecorded == last_run:
            raise JobError(f"The changes are not known, as {UNRECORDED}. Do a run first.")
        rows = sql.fetched_rows(db.execute(sql.text("changes/listed"), {"since": since}))
        yield Diff(since, last_run, n_pruned, n_expired, n_unrecorded, map(Change._make, rows))


def _quoted(*texts: str | None) -> list[str]:
    return ['"' + text.replace('"', '""') + '"' for text in texts if text is not None]
