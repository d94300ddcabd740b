"""Run a shard's SQL steps in an in-memory DuckDB.

A step is a file under `sql`, and makes the table that it is named for from those before it.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial
from threading import Lock
from typing import NamedTuple, Self

import duckdb
import pyarrow as pa

from tablemill import sql
from tablemill.jobs.stages.macros import connect_with_macros
from tablemill.jobs.stages.schedule import Access, Schedule

# These hold every cell. Copies of them would fill the memory where a shard has a long sheet, so
# there they are views, worked out again by each step that reads them.
LARGE_RELATIONS = ("sheet_cells", "sheet_grid", "grid_cells", "named_cells", "cells")
LARGE_RESULT = "cells"  # must end in Arrow anyway, so it is put there at once and read from there
MOST_CELLS_COPIED = 100_000
BATCH_ROWS = 1 << 16
MOST_THREADS = 4  # in one step; each takes its own share of the memory limit
ROW_GROUP = 122_880  # rows; DuckDB shares out only tables of more than one
# A relation that a query reads or hands to a macro, and one that it defines for itself.
READ = re.compile(r"\b(?:from|join)\s+(?:\w+\(')?(\w+)")
DEFINED = re.compile(r"(\w+) as (?:not )?(?:materialized )?\(")


class Prediction(NamedTuple):
    """A step in which a model or a Python function makes one table from another."""

    name: str
    source: str
    predict: Callable[[pa.Table], pa.Table]


class Revision(NamedTuple):
    """A step that changes tables which earlier steps have made."""

    reads: tuple[str, ...]
    revise: Callable[[duckdb.DuckDBPyConnection], None]


Step = str | Prediction | Revision


def access(step: Step) -> Access:
    if isinstance(step, Revision):
        return Access({*step.reads}, {*step.reads})
    if isinstance(step, Prediction):
        return Access({step.source}, {step.name})
    return Access(_read_by(step), {step.partition("/")[2]})


@cache
def _read_by(step: str) -> frozenset[str]:
    query = re.sub("--.*", "", sql.text(step))
    return frozenset(READ.findall(query)).difference(DEFINED.findall(query))


def needed_for(keep: Collection[str], steps: Sequence[Step]) -> list[Step]:
    """Leave out the steps on which no table of `keep` depends."""
    wanted, needed = set(keep), []
    for step in reversed(steps):
        reads, writes = access(step)
        if not wanted.isdisjoint(writes):
            wanted |= reads
            needed.append(step)
    return needed[::-1]


class StepRunner:
    """Hold a connection with the macros, the given relations and the tables made so far."""

    def __init__(
        self,
        relations: Mapping[str, pa.Table],
        max_memory: int | None = None,
        db: duckdb.DuckDBPyConnection | None = None,
        empty_steps: Collection[Step] = (),
    ) -> None:
        """`db` is a fresh connection with the macros. `empty_steps` are known to give no rows."""
        self.db = db or connect_with_macros()
        self._empty_steps = empty_steps
        self._is_large = any(len(table) > ROW_GROUP for table in relations.values())
        if max_memory:
            self.db.execute(f"set memory_limit = '{max_memory}B'")
        self.db.execute("set threads = 1")  # the job's workers already fill the cores
        # Joins run as written, and hold their right side in memory. Left to guess, DuckDB may pair
        # up all the rows of a document, or hold every cell of a sheet.
        self.db.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
        self.db.execute("set asof_loop_join_threshold = 0")  # a wrong guess there is quadratic
        has_long_sheet = len(relations.get("sheet_cells", ())) > MOST_CELLS_COPIED
        self._views = LARGE_RELATIONS if has_long_sheet else ()
        self._tables: set[str] = set()  # that may be dropped
        self._in_arrow: dict[str, pa.Table] = {}
        for name, table in relations.items():
            self.add(name, table)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()
        self._in_arrow.clear()

    def add(self, name: str, table: pa.Table) -> None:
        if name in self._views:
            self.db.register(name, table)
            self._in_arrow[name] = table
        else:
            self.db.from_arrow(table).create(name)
            self._tables.add(name)

    def build(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if isinstance(step, Prediction):
                self.add(step.name, step.predict(self.read(step.source)))
                continue
            if isinstance(step, Revision):
                self._revise(step)
                continue
            try:
                self._create(step)
            except duckdb.Error as error:
                error.add_note(f"in sql/{step}.sql")
                raise

    def _create(self, step: str) -> None:
        name, query = step.partition("/")[2], sql.text(step)
        if step in self._empty_steps:
            query = f"from ({query}) limit 0"  # which gives its columns, at a third of the cost
        if name not in self._views:
            self.db.execute(f"create table {name} as {query}")
            self._tables.add(name)
        elif name == LARGE_RESULT:
            self.add(name, self.db.sql(query).to_arrow_table(BATCH_ROWS))
        else:
            self.db.execute(f"create view {name} as {query}")
            self._tables -= _read_by(step)  # it will read them later

    def _revise(self, step: Revision) -> None:
        for name in set(step.reads) & set(self._views):  # only a table can be changed
            self.db.execute(f"create table copied as from {name}; drop view {name}")
            self.db.execute(f"alter table copied rename to {name}")
        step.revise(self.db)

    def run_steps(
        self, steps: Sequence[Step], keep: Collection[str], n_threads: int = 1
    ) -> dict[str, pa.Table]:
        """Run the steps that `keep` needs, and return it. Drop other tables after their use."""
        steps = needed_for(keep, steps)
        schedule, dropping = Schedule([*map(access, steps)]), Lock()
        if self._is_large:
            self.db.execute(f"set threads = {min(n_threads, MOST_THREADS)}")

        def run(runner: StepRunner, place: int) -> None:
            runner.build([steps[place]])
            with dropping:
                for name in self._tables.difference(keep):
                    if not schedule.is_read_later(name, place):
                        runner.db.execute(f"drop table {name}")
                        self._tables.remove(name)

        # A long sheet's views belong to one cursor, and two of its steps would fill the memory.
        n_others = 0 if self._views else n_threads - 1
        schedule.run(partial(run, self), [partial(run, self._twin()) for _ in range(n_others)])
        return {name: self.read(name) for name in keep}

    def _twin(self) -> Self:
        """Return a runner for another thread. It shares the tables, and closes with this one."""
        twin = copy(self)
        twin.db = self.db.cursor()
        return twin

    def read(self, name: str) -> pa.Table:
        if name in self._in_arrow:
            return self._in_arrow[name]
        return self.db.table(name).to_arrow_table(BATCH_ROWS)
