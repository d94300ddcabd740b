"""The coordinator's account of a run: what is still to parse, and what waits for a shard."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from tablemill.jobs.store.attempts import Source
from tablemill.jobs.work.batches import runs
from tablemill.jobs.work.parcels import Parcel, bundled
from tablemill.jobs.work.tasks import Delivery, Order, Parsing

SHARD_SECONDS = 60  # of parsing: the most that a crash loses, for each worker
SHARD_ROWS = 500_000  # about 10,000 pages; bounds a worker's memory
SMALLEST_SHARE = 0.04  # of a full shard: below it, a shard's fixed cost in SQL is most of its time


class Backlog:
    """Parsing is dealt out in short turns, and the later stages in a few even shards."""

    def __init__(self, plan: Iterator[list[Source]], n_workers: int) -> None:
        self._plan, self._n_workers = plan, n_workers
        self._handed_back: deque[Sequence[Order]] = deque()
        self._n_parsing = 0
        self._n_awaited: Counter[str] = Counter()  # pieces, by their document's id
        self._gathered: dict[str, list[Parcel]] = defaultdict(list)
        self._decided: set[str] = set()
        self._parcels: list[Parcel] = []
        self._n_shards_waiting = 0.0
        self.n_parsed = 0

    @property
    def is_parsing(self) -> bool:
        return self._n_parsing > 0

    def next_orders(self) -> Sequence[Order]:
        """None are left if this is empty, unless a turn that is under way hands some back."""
        orders = self._next_handed_back() or [Order(source) for source in next(self._plan, [])]
        self._n_parsing += bool(orders)
        return orders

    def enter(self, parsing: Parsing) -> None:
        self._n_parsing -= 1
        self._handed_back.extend([order] for order in parsing.unopened)
        if parsing.whole:
            self._keep(parsing.whole, parsing.n_whole)
        for delivery in parsing.deliveries:
            self._gather(delivery)

    def full_shard(self) -> Parcel | None:
        """A shard for each worker is held back, so that the last ones can be made even."""
        if self._n_shards_waiting < self._n_workers:
            return None
        shard = next(runs(self._parcels, _share_of_shard, 1))
        del self._parcels[: len(shard)]
        self._n_shards_waiting = sum(map(_share_of_shard, self._parcels))
        return bundled(shard)

    def last_shards(self) -> list[Parcel]:
        total = sum(parcel.n_rows for parcel in self._parcels)
        count = min(self._n_workers, math.ceil(total / (SMALLEST_SHARE * SHARD_ROWS)))
        shards: list[list[Parcel]] = [[] for _ in range(count)]
        dealt = 0
        for parcel in self._parcels:
            shards[int((dealt + parcel.n_rows / 2) / total * count)].append(parcel)
            dealt += parcel.n_rows
        return [bundled(shard) for shard in shards if shard]

    def _next_handed_back(self) -> Sequence[Order]:
        while self._handed_back:
            orders = self._handed_back.popleft()
            if orders[0].source.doc_id not in self._decided:
                return orders
            self._count_off(orders[0].source.doc_id)
        return []

    def _gather(self, delivery: Delivery) -> None:
        doc_id, rest = delivery.doc_id, _divided(delivery.rest, self._n_workers)
        self._n_awaited[doc_id] = max(self._n_awaited[doc_id], 1) + len(rest)
        self._gathered[doc_id].append(delivery.parcel)
        self._handed_back.extend([order] for order in rest)
        if delivery.is_final:
            self._decided.add(doc_id)
        self._count_off(doc_id)

    def _count_off(self, doc_id: str) -> None:
        self._n_awaited[doc_id] -= 1
        if not self._n_awaited[doc_id]:
            del self._n_awaited[doc_id]
            self._decided.discard(doc_id)
            self._keep(bundled(self._gathered.pop(doc_id)), n_documents=1)

    def _keep(self, parcel: Parcel, n_documents: int) -> None:
        self._parcels.append(parcel)
        self._n_shards_waiting += _share_of_shard(parcel)
        self.n_parsed += n_documents


def _divided(order: Order | None, n_workers: int) -> list[Order]:
    if not (order and order.pages):
        return []
    pages, step = order.pages, math.ceil(len(order.pages) / n_workers)
    return [Order(order.source, pages[at : at + step]) for at in range(0, len(pages), step)]


def _share_of_shard(parcel: Parcel) -> float:
    return max(parcel.n_rows / SHARD_ROWS, parcel.seconds / SHARD_SECONDS)
