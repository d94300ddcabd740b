"""Sum up a run from the ledger, and keep its row in `runs`."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import pyarrow as pa

from tablemill.jobs.discovery import Search
from tablemill.jobs.names import as_text
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.pruning import Pruned
from tablemill.jobs.summary import Problem, Summary

MAX_LISTED_PROBLEMS = 200


def summarize(ledger: Ledger, search: Search, pruned: Pruned, watch: Stopwatch) -> Summary:
    tally = ledger.execute("tally", run=ledger.run)
    counts = dict(zip([name for name, *_ in tally.description], tally.fetchall()[0], strict=True))
    listed = ledger.rows("problems", since_run=ledger.run, at_most=MAX_LISTED_PROBLEMS)
    return Summary(
        **counts,
        pruned=pruned.n_documents,
        skipped=search.n_skipped,
        seconds=watch.elapsed,
        stage_seconds=watch.seconds,
        problems=[
            *map(Problem._make, listed),
            *pruned.edited,
            *(Problem("unreadable", *blind) for blind in search.blind),
        ],
    )


def record_run(
    ledger: Ledger, started: datetime, sources: Sequence[Path], summary: Summary
) -> None:
    runs = ledger.db.table("runs")
    schema: pa.Schema = runs.limit(0).to_arrow_table().schema
    row = vars(summary) | {
        "run": ledger.run,
        "started": started,
        "sources": [*map(as_text, sources)],
    }
    ledger.db.from_arrow(pa.Table.from_pylist([row], schema)).insert_into("runs")
