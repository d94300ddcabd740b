"""Keep the ledger, which says what is known of each source and which shard holds its rows."""

import shutil
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.corrections import Corrections, read_corrections
from tablemill.jobs.store.layout import Store, Workspace, as_duckdb_sees, patterns
from tablemill.jobs.store.shards import (
    ATTEMPTS,
    ShardDraft,
    cut_by_weight,
    read_relation,
    relation_file,
    relations_in,
    size_in_bytes,
)

SMALL_BYTES = 4 << 20
MERGED_BYTES = 16 << 20  # one relation of a merged shard is sorted in memory
MAX_SMALL_SHARDS = 8


class Ledger:
    """Reads and changes the `ledger` schema of the catalog that one run is drafting."""

    def __init__(self, db: DuckDBPyConnection, store: Store) -> None:
        self.db, self.store = db, store
        self.corrections = Corrections(read_corrections(store.corrections))
        self.run: int = self.value("select coalesce(max(run), 0) + 1 from runs")

    def execute(self, name: str, **parameters: object) -> DuckDBPyConnection:
        """Run a file of sql/store."""
        return self.db.execute(sql.text(f"store/{name}"), parameters)

    def rows(self, name: str, **parameters: object) -> Iterator[tuple[Any, ...]]:
        """Yield the rows of a file of sql/store. No other statement may run until the last one."""
        yield from sql.fetched_rows(self.execute(name, **parameters))

    def value(self, query: str) -> Any:
        return self.db.execute(query).fetchall()[0][0]

    def adopt_shards(self) -> None:
        """Enter every finished shard that is not entered yet, whichever run wrote it."""
        known = {name for (name,) in self.db.sql("select shard from ledger.shards").fetchall()}
        present = {shard.name for shard in self.store.shards.glob("[0-9]*-*")}
        if lost := known - present:
            self.execute("forget_lost_rows", shards=list(lost), run=self.run)
            self.db.execute("delete from ledger.shards where shard in ?", [list(lost)])
        for name in sorted(present - known):  # earlier runs first
            self._adopt(as_duckdb_sees(self.store).shards / name)

    def enter_shard(self, shard: Path) -> None:
        """Enter a shard in the ledger. Call this once its documents point to it."""
        self.execute("enter_shard", shard=shard.name, n_bytes=size_in_bytes(shard))

    def retire_shards(self) -> None:
        """Retire the unused shards, and delete those that were retired before.

        A retired shard is deleted a run later, since clients of the old catalog read it.
        """
        retired = self.db.execute("delete from ledger.shards where retired returning shard")
        for (name,) in retired.fetchall():
            shutil.rmtree(self.store.shards / name, ignore_errors=True)
        self.execute("retire_shards")

    def _adopt(self, shard: Path) -> None:
        """Update the ledger from a shard's attempts. One without any is left to retire."""
        attempts = relation_file(shard, ATTEMPTS)
        if attempts.exists():
            files = patterns([attempts])
            self.execute("revised_documents", files=files, shard=shard.name, run=self.run)
            self.execute("enter_revised")
        self.enter_shard(shard)


class LiveShard(NamedTuple):
    name: str
    n_documents: int
    n_live: int
    live_bytes: float

    @property
    def is_mostly_dead(self) -> bool:
        return self.n_live < self.n_documents / 2


def compact(ledger: Ledger, workspace: Workspace) -> None:
    """Merge small shards and rewrite mostly dead ones, so that many nights do not slow queries.

    This run's own shards wait for a later one, so a first run writes nothing twice.
    """
    live = map(LiveShard._make, ledger.rows("live_shards"))
    older = [shard for shard in live if shard.n_live and not shard.name.startswith(workspace.name)]
    _merge_in_groups(_worth_merging(older), ledger, workspace)


def rewrite(names: Container[str], ledger: Ledger, workspace: Workspace) -> None:
    """Move the live rows of these shards to new ones, which leaves the old ones unused."""
    live = map(LiveShard._make, ledger.rows("live_shards"))
    _merge_in_groups([shard for shard in live if shard.name in names], ledger, workspace)


def _merge_in_groups(shards: Sequence[LiveShard], ledger: Ledger, workspace: Workspace) -> None:
    for group in cut_by_weight(shards, lambda shard: shard.live_bytes, MERGED_BYTES):
        _merge([shard.name for shard in group], ledger, workspace)


def _worth_merging(shards: Sequence[LiveShard]) -> list[LiveShard]:
    small = {shard for shard in shards if shard.live_bytes < SMALL_BYTES}
    crowd = small if len(small) >= MAX_SMALL_SHARDS else set()
    return [shard for shard in shards if shard.is_mostly_dead or shard in crowd]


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
    # With their entries, a catalog that is lost can be made again from the shards alone.
    entries = ledger.db.sql(sql.text("store/merged_entries"), params={"shards": names})
    draft.write({ATTEMPTS: entries.to_arrow_table()})
    merged = draft.commit()
    ledger.execute("move_documents", shards=names, merged=merged.name)
    ledger.enter_shard(merged)


def _live_rows(shard: Path, name: str, doc_ids: list[str]) -> pa.Table:
    rows = read_relation(shard, name)
    return rows.filter(pc.is_in(rows["doc_id"], pa.array(doc_ids)))
