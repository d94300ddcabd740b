"""Hand the plan out to the workers, and take in their reports."""

from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue

from tablemill.jobs.progress import Progress
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.planning import planned_sources
from tablemill.jobs.work.backlog import Backlog
from tablemill.jobs.work.batches import batches, expected_seconds
from tablemill.jobs.work.job import Job
from tablemill.jobs.work.parcels import discard
from tablemill.jobs.work.tasks import Finishing, Parsing, finish_shard, parse_batch, pause
from tablemill.jobs.work.workers import open_workers

SMALLEST_TURN_BYTES = 100_000  # of a PDF that could keep a worker busy for a whole turn

Task = Callable[[], Parsing | Finishing | None]


def carry_out(ledger: Ledger, job: Job, watch: Stopwatch, progress: Progress) -> None:
    n_documents, n_bytes = ledger.value("select (count(*), sum(size)) from plan")
    with open_workers(job.options, max(n_documents, n_bytes // SMALLEST_TURN_BYTES)) as workers:
        seconds_each = expected_seconds(n_documents, n_bytes) / workers.count
        backlog = Backlog(batches(planned_sources(ledger), seconds_each), workers.count)
        # joblib draws tasks in its own threads, one at a time. Only they change the backlog.
        inbox: SimpleQueue[Parsing] = SimpleQueue()
        with progress(n_documents, lambda: backlog.n_parsed):
            for report in workers.run(_tasks(backlog, inbox, job)):
                if isinstance(report, Parsing):
                    watch.add({"extract": report.seconds})
                    inbox.put(report)
                elif report:
                    watch.add(report.stage_seconds)
                    discard(report.parcel)


def _tasks(backlog: Backlog, inbox: SimpleQueue[Parsing], job: Job) -> Iterator[Task]:
    while True:
        while not inbox.empty():
            backlog.enter(inbox.get())
        if shard := backlog.full_shard():
            yield partial(finish_shard, shard, job)
        elif orders := backlog.next_orders():
            yield partial(parse_batch, orders, job)
        elif backlog.is_parsing:
            yield pause  # joblib would not ask again, and waiting here would hold its reports up
        else:
            break
    yield from (partial(finish_shard, shard, job) for shard in backlog.last_shards())
