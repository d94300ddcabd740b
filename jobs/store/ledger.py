"""The ledger says what is known of each source, and which shard holds its rows."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.corrections.book import Book
from tablemill.jobs.corrections.reading import read_corrections
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.paths import as_duckdb_sees, patterns
from tablemill.jobs.store.shards import ATTEMPTS, relation_file, size_in_bytes

FETCH_ROWS = 1000


def fetched_rows(result: DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    while rows := result.fetchmany(FETCH_ROWS):
        yield from rows


class Ledger:
    """The `ledger` schema of the catalog that one run is drafting."""

    def __init__(self, db: DuckDBPyConnection, store: Store) -> None:
        self.db, self.store = db, store
        self.corrections = Book(read_corrections(store.corrections))
        self.run: int = self.value("select coalesce(max(run), 0) + 1 from runs")

    def execute(self, name: str, **parameters: object) -> DuckDBPyConnection:
        """Run a file of sql/store."""
        return self.db.execute(sql.text(f"store/{name}"), parameters)

    def rows(self, name: str, **parameters: object) -> Iterator[tuple[Any, ...]]:
        """Fetched as they are needed, so no other statement may run until the last one."""
        yield from fetched_rows(self.execute(name, **parameters))

    def value(self, query: str) -> Any:
        return self.db.execute(query).fetchall()[0][0]

    def adopt_shards(self) -> None:
        """Enter every finished shard that is not entered yet, whichever run wrote it."""
        known = {name for (name,) in self.db.sql("select shard from ledger.shards").fetchall()}
        present = {shard.name for shard in self.store.shards.glob("[0-9]*-*")}
        if lost := known - present:
            self.execute("forget_lost_rows", shards=list(lost))
        for name in sorted(present - known):  # earlier runs first
            self._adopt(as_duckdb_sees(self.store).shards / name)

    def enter_shard(self, shard: Path) -> None:
        """Call this once the shard's documents point to it."""
        self.execute("enter_shard", shard=shard.name, n_bytes=size_in_bytes(shard))

    def retire_shards(self) -> None:
        """A retired shard is deleted a run later, since clients of the old catalog read it."""
        retired = self.db.execute("delete from ledger.shards where retired returning shard")
        for (name,) in retired.fetchall():
            shutil.rmtree(self.store.shards / name, ignore_errors=True)
        self.execute("retire_shards")

    def _adopt(self, shard: Path) -> None:
        """A merged shard has no attempts. Its run died, so nothing refers to it and it retires."""
        attempts = relation_file(shard, ATTEMPTS)
        if attempts.exists():
            files = patterns([attempts])
            self.execute("revised_documents", files=files, shard=shard.name, run=self.run)
            self.execute("enter_revised")
        self.enter_shard(shard)
