"""A share and a store to try things on, through the command line."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from click.testing import CliRunner, Result

from tablemill.jobs.cli import main
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tests.jobs.pdfs import make_pdf

WORDS = """
    select path, text
    from cells join documents using (doc_id)
    where row = 2 and col = 0 and page = 1
    order by path, text
"""


def tablemill(*arguments: object) -> Result:
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@dataclass(frozen=True)
class Site:
    share: Path
    store: Path

    def add(self, path: str, word: str, **settings: Any) -> Path:
        return make_pdf(self.share / path, word, **settings)

    def run(self, *flags: object, status: int = 0) -> str:
        result = tablemill("run", self.share, "-o", self.store, "--jobs", 1, *flags)
        assert result.exit_code == status, result.output
        return result.output

    def query(self, query: str) -> list[tuple[Any, ...]]:
        with open_catalog(Store.existing(self.store)) as db:
            return db.sql(query).fetchall()

    def words(self) -> list[tuple[str, str]]:
        return self.query(WORDS)

    def statuses(self) -> dict[str, str]:
        return dict(self.query("select path, status from documents"))

    def last_run(self) -> dict[str, Any]:
        return json.loads(tablemill("status", self.store, "--json").stdout)["runs"][-1]

    def outputs(self) -> dict[str, bytes]:
        """Every file but the receipts, whose lines depend on a folder's history."""
        folder = self.store / "output"
        files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".tablemill")
        return {str(path.relative_to(folder)): path.read_bytes() for path in files}

    def shards(self) -> set[str]:
        return {shard.name for shard in self.store.glob("parquet/*")}

    def contents(self) -> dict[str, object]:
        """The rows of every public relation but the history of runs, and the outputs."""
        with open_catalog(Store.existing(self.store)) as db:
            names = {name for (name,) in db.sql("show tables").fetchall()} - {"runs", "changes"}
            rows = {name: db.sql(f'from "{name}" order by all').fetchall() for name in names}
        return rows | {"outputs": self.outputs()}
