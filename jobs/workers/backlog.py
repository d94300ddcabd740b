"""Hand the plan out to the workers, and track what is still to parse or waits for a shard."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

from tablemill.jobs.stages.plan import planned_sources
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.shards import SourceFile, cut_by_weight
from tablemill.jobs.summary import Progress, Stopwatch
from tablemill.jobs.workers.job import Job
from tablemill.jobs.workers.pool import open_workers
from tablemill.jobs.workers.tasks import (
    ParsedBatch,
    ParseResult,
    ParseTask,
    ShardResult,
    TurnResult,
    delete_batch,
    finish_shard,
    merge_batches,
    parse_turn,
    pause,
)

SHARD_SECONDS = 60  # of parsing: the most that a crash loses, for each worker
SHARD_ROWS = 500_000  # about 10,000 pages; bounds a worker's memory
SMALLEST_SHARE = 0.04  # of a full shard: below it, a shard's fixed cost in SQL is most of its time

# Rough, as only a file's size is known. A worker hands back what it has not read in its turn.
SECONDS_PER_DOCUMENT = 0.005
SECONDS_PER_BYTE = 2e-7
# Short enough for the workers to end together, and long beside the cost of a task.
EXPECTED_TURN_SECONDS = 0.25
SMALLEST_TURN_BYTES = 100_000  # of a PDF that could keep a worker busy for a whole turn

Call = Callable[[], TurnResult | ShardResult | None]


class Backlog:
    """Hands out parsing in short turns, and the later stages in a few even shards."""

    def __init__(self, plan: Iterator[list[SourceFile]], n_workers: int) -> None:
        self._plan, self._n_workers = plan, n_workers
        self._handed_back: deque[Sequence[ParseTask]] = deque()
        self._n_parsing = 0
        self._n_awaited: Counter[str] = Counter()  # pieces, by their document's id
        self._gathered: dict[str, list[ParsedBatch]] = defaultdict(list)
        self._decided: set[str] = set()
        self._batches: list[ParsedBatch] = []
        self._n_shards_waiting = 0.0
        self.n_parsed = 0

    @property
    def is_parsing(self) -> bool:
        return self._n_parsing > 0

    def next_tasks(self) -> Sequence[ParseTask]:
        """Return the next turn's tasks.

        If there are none, a turn that is under way may still hand some back.
        """
        tasks = self._next_handed_back() or [ParseTask(source) for source in next(self._plan, [])]
        self._n_parsing += bool(tasks)
        return tasks

    def enter(self, turn: TurnResult) -> None:
        self._n_parsing -= 1
        self._handed_back.extend([task] for task in turn.unopened)
        if turn.whole:
            self._keep(turn.whole, turn.n_whole)
        for result in turn.results:
            self._gather(result)

    def full_shard(self) -> ParsedBatch | None:
        """Return a full shard, if one can be spared.

        A shard for each worker is held back, so that the last ones can be made even.
        """
        if self._n_shards_waiting < self._n_workers:
            return None
        shard = next(cut_by_weight(self._batches, _share_of_shard, 1))
        del self._batches[: len(shard)]
        self._n_shards_waiting = sum(map(_share_of_shard, self._batches))
        return merge_batches(shard)

    def last_shards(self) -> list[ParsedBatch]:
        total = sum(batch.n_rows for batch in self._batches)
        count = min(self._n_workers, math.ceil(total / (SMALLEST_SHARE * SHARD_ROWS)))
        shards: list[list[ParsedBatch]] = [[] for _ in range(count)]
        n_placed = 0
        for batch in self._batches:
            shards[int((n_placed + batch.n_rows / 2) / total * count)].append(batch)
            n_placed += batch.n_rows
        return [merge_batches(shard) for shard in shards if shard]

    def _next_handed_back(self) -> Sequence[ParseTask]:
        while self._handed_back:
            tasks = self._handed_back.popleft()
            if tasks[0].source.doc_id not in self._decided:
                return tasks
            self._count_off(tasks[0].source.doc_id)
        return []

    def _gather(self, result: ParseResult) -> None:
        # Each piece opens the file again, so pages are divided only among workers with no task.
        n_idle = self._n_workers - self._n_parsing - len(self._handed_back)
        doc_id, rest = result.doc_id, _divided(result.rest, max(n_idle, 1))
        self._n_awaited[doc_id] = max(self._n_awaited[doc_id], 1) + len(rest)
        self._gathered[doc_id].append(result.batch)
        self._handed_back.extend([task] for task in rest)
        if result.is_final:
            self._decided.add(doc_id)
        self._count_off(doc_id)

    def _count_off(self, doc_id: str) -> None:
        self._n_awaited[doc_id] -= 1
        if not self._n_awaited[doc_id]:
            del self._n_awaited[doc_id]
            self._decided.discard(doc_id)
            self._keep(merge_batches(self._gathered.pop(doc_id)), n_documents=1)

    def _keep(self, batch: ParsedBatch, n_documents: int) -> None:
        self._batches.append(batch)
        self._n_shards_waiting += _share_of_shard(batch)
        self.n_parsed += n_documents


def _divided(task: ParseTask | None, n_workers: int) -> list[ParseTask]:
    if not (task and task.pages):
        return []
    pages, step = task.pages, math.ceil(len(task.pages) / n_workers)
    return [ParseTask(task.source, pages[at : at + step]) for at in range(0, len(pages), step)]


def _share_of_shard(batch: ParsedBatch) -> float:
    return max(batch.n_rows / SHARD_ROWS, batch.seconds / SHARD_SECONDS)


def expected_seconds(n_documents: int, n_bytes: int) -> float:
    return n_documents * SECONDS_PER_DOCUMENT + n_bytes * SECONDS_PER_BYTE


def plan_turns(sources: Iterable[SourceFile], seconds_each: float) -> Iterator[list[SourceFile]]:
    """Cut the plan into turns by their expected time.

    `seconds_each` is a worker's share of the whole plan.
    """
    target = min(EXPECTED_TURN_SECONDS, seconds_each / 2)
    return cut_by_weight(sources, lambda source: expected_seconds(1, source.size), target)


def convert_planned(ledger: Ledger, job: Job, watch: Stopwatch, progress: Progress) -> None:
    """Have the workers convert every document of the plan, and take in their results."""
    [(n_documents, n_bytes, pdf_bytes)] = ledger.rows("plan_size")
    with open_workers(job.options, max(n_documents, pdf_bytes // SMALLEST_TURN_BYTES)) as workers:
        job = replace(job, has_spare_workers=n_documents < workers.count)
        seconds_each = expected_seconds(n_documents, n_bytes) / workers.count
        backlog = Backlog(plan_turns(planned_sources(ledger), seconds_each), workers.count)
        # joblib draws tasks in its own threads, one at a time. Only they change the backlog.
        inbox: SimpleQueue[TurnResult] = SimpleQueue()
        with progress(n_documents, lambda: backlog.n_parsed):
            for report in workers.run(_calls(backlog, inbox, job, workers.n_cores)):
                if isinstance(report, TurnResult):
                    watch.add({"extract": report.seconds})
                    inbox.put(report)
                elif report:
                    watch.add(report.stage_seconds)
                    delete_batch(report.batch)


def _calls(
    backlog: Backlog, inbox: SimpleQueue[TurnResult], job: Job, n_cores: int
) -> Iterator[Call]:
    while True:
        while not inbox.empty():
            backlog.enter(inbox.get())
        tasks = backlog.next_tasks()
        if not backlog.is_parsing:
            break
        yield from (partial(finish_shard, shard, job) for shard in iter(backlog.full_shard, None))
        # With no task, joblib would not ask again, and waiting here would hold its reports up.
        yield partial(parse_turn, tasks, job) if tasks else pause
    last = [*iter(backlog.full_shard, None), *backlog.last_shards()]
    for shard in last:  # they share the cores of the workers that they leave idle
        n_threads = max(job.n_threads, n_cores // len(last))
        yield partial(finish_shard, shard, replace(job, n_threads=n_threads))
