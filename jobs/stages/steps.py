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
from tablemill.engine import lexicon
from tablemill.jobs.stages.schedule import Access, Schedule

MACROS = (
    "macros/geometry",
    "macros/text",
    "macros/words",
    "macros/numerals",
    "macros/numbers",
    "macros/dates",
    "macros/columns",
    "macros/units",
    "macros/periods",
    "macros/search",
)
# These hold every cell. Copies of them would fill the memory where a shard has a long sheet, so
# there they are views, worked out again by each step that reads them.
LARGE_RELATIONS = ("sheet_cells", "sheet_grid", "grid_cells", "named_cells", "cells")
LARGE_RESULT = "cells"  # must end in Arrow anyway, so it is put there at once and read from there
MOST_CELLS_COPIED = 100_000
BATCH_ROWS = 1 << 16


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


def words_in(step: Step) -> frozenset[str]:
    """List the words of a step's SQL, which include the name of every relation that it reads."""
    if isinstance(step, Prediction):
        return frozenset([step.source])
    return frozenset(step.reads) if isinstance(step, Revision) else _words_of_file(step)


def _access(step: Step) -> Access:
    if isinstance(step, Revision):
        return Access(words_in(step), words_in(step))
    name = step.name if isinstance(step, Prediction) else step.partition("/")[2]
    return Access(words_in(step), {name})


@cache
def _words_of_file(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", re.sub("--.*", "", sql.text(name))))


@cache
def lexicon_macros() -> str:
    """Define each `lexicon_KEY()` that a macro calls, as the pattern for that key.

    `lexicon_KEY_in(text)` is the first of the key's meanings whose words are found in the text.
    """
    months, captions = lexicon.month_numbers(), lexicon.words("caption", has_spaces=True)
    values = {
        "month": lexicon.any_of(lexicon.month_numbers(["months"])),
        "numbering": "|".join(lexicon.meanings("numberings").values()),
        "month_names": list(months),
        "month_numbers": list(months.values()),
        "spaced_caption": lexicon.any_of(captions),
        "abbreviated_caption": lexicon.any_of(word for word in captions if word.endswith(".")),
        "unspaced_caption": lexicon.any_of(lexicon.words("caption", has_spaces=False)),
    }
    keys = set(re.findall(r"lexicon_([a-z_]+)\(", "".join(map(sql.text, MACROS))))
    return "".join(
        f"create macro lexicon_{key}(text) as {_first_meaning(key.removesuffix('_in'))};"
        if key.endswith("_in")
        else f"create macro lexicon_{key}() as {_literal(values.get(key) or lexicon.pattern(key))};"
        for key in sorted(keys)
    )


def _first_meaning(key: str) -> str:
    branches = (
        f"when regexp_matches(text, {_literal(pattern)}) then {_literal(meaning)}"
        for meaning, pattern in lexicon.meanings(key).items()
    )
    return f"case {' '.join(branches)} end"


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return str(duckdb.ConstantExpression(value))


class StepRunner:
    """Hold a connection with the macros, the given relations and the tables made so far."""

    def __init__(self, relations: Mapping[str, pa.Table], max_memory: int | None = None) -> None:
        self.db = sql.connect()
        if max_memory:
            self.db.execute(f"set memory_limit = '{max_memory}B'")
        self.db.execute("set threads = 1")  # the job's workers already fill the cores
        # Joins run as written, and hold their right side in memory. Left to guess, DuckDB may pair
        # up all the rows of a document, or hold every cell of a sheet.
        self.db.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
        has_long_sheet = len(relations.get("sheet_cells", ())) > MOST_CELLS_COPIED
        self._views = LARGE_RELATIONS if has_long_sheet else ()
        self._tables: set[str] = set()  # that may be dropped
        self._in_arrow: dict[str, pa.Table] = {}
        self.db.execute(lexicon_macros())
        for name in MACROS:
            self.db.execute(sql.text(name).replace("temp macro", "macro"))  # for every cursor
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
        if name not in self._views:
            self.db.execute(f"create table {name} as {query}")
            self._tables.add(name)
        elif name == LARGE_RESULT:
            self.add(name, self.db.sql(query).to_arrow_table(BATCH_ROWS))
        else:
            self.db.execute(f"create view {name} as {query}")
            self._tables -= words_in(step)  # it will read them later

    def _revise(self, step: Revision) -> None:
        for name in set(step.reads) & set(self._views):  # only a table can be changed
            self.db.execute(f"create table copied as from {name}; drop view {name}")
            self.db.execute(f"alter table copied rename to {name}")
        step.revise(self.db)

    def run_steps(
        self, steps: Sequence[Step], keep: Collection[str], n_threads: int = 1
    ) -> dict[str, pa.Table]:
        """Run the last steps and return `keep`. Drop each other table after its last use."""
        schedule, dropping = Schedule([*map(_access, steps)]), Lock()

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
