"""Merge small shards and rewrite mostly dead ones, so that many nights do not slow queries."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.shards import ShardDraft, read_relation, relations_in
from tablemill.jobs.store.workspace import Workspace

SMALL_BYTES = 4 << 20
MERGED_BYTES = 16 << 20  # one relation of a merged shard is sorted in memory
MAX_SMALL_SHARDS = 8


class LiveShard(NamedTuple):
    name: str
    n_documents: int
    n_live: int
    live_bytes: float

    @property
    def is_mostly_dead(self) -> bool:
        return self.n_live < self.n_documents / 2


def compact(ledger: Ledger, workspace: Workspace) -> None:
    """This run's own shards wait for a later one, so a first run writes nothing twice."""
    live = map(LiveShard._make, ledger.rows("live_shards"))
    older = [shard for shard in live if shard.n_live and not shard.name.startswith(workspace.name)]
    for group in _groups(_worth_merging(older)):
        _merge([shard.name for shard in group], ledger, workspace)


def _worth_merging(shards: Sequence[LiveShard]) -> list[LiveShard]:
    small = {shard for shard in shards if shard.live_bytes < SMALL_BYTES}
    crowd = small if len(small) >= MAX_SMALL_SHARDS else set()
    return [shard for shard in shards if shard.is_mostly_dead or shard in crowd]


def _groups(shards: Sequence[LiveShard]) -> Iterator[list[LiveShard]]:
    group: list[LiveShard] = []
    for shard in shards:
        group.append(shard)
        if sum(member.live_bytes for member in group) >= MERGED_BYTES:
            yield group
            group = []
    if group:
        yield group


def _merge(names: list[str], ledger: Ledger, workspace: Workspace) -> None:
    live = {ledger.store.shards / name: ids for name, ids in ledger.rows("live_ids", shards=names)}
    draft = ShardDraft(workspace)
    for name in {name for shard in live for name in relations_in(shard)}:
        parts = [
            _live_rows(shard, name, ids)
            for shard, ids in live.items()
            if name in relations_in(shard)
        ]
        # The sort is stable, so each document's rows keep their order.
        draft.write({name: pa.concat_tables(parts, promote_options="permissive").sort_by("doc_id")})
    merged = draft.commit()
    ledger.execute("move_documents", shards=names, merged=merged.name)
    ledger.enter_shard(merged)


def _live_rows(shard: Path, name: str, doc_ids: list[str]) -> pa.Table:
    rows = read_relation(shard, name)
    return rows.filter(pc.is_in(rows["doc_id"], pa.array(doc_ids)))
