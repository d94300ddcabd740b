"""Draft and load maps through the command line."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
from click.testing import Result

from tests.jobs.sites import tablemill

ODD_HEADER = 'it\'s "{x}"; --'
LEDGER = """
[columns]
date = "date"
account = "text"
debit = "number"
credit = "number"

[[layout]]
files = "ledger_*"
columns.date = ["Date", "Дата"]
columns.account = ["account", "Счёт"]
columns.debit = ["Debit", "Дебет"]
columns.credit = ["Credit", "Кредит"]
"""


@dataclass(frozen=True)
class Loader:
    store: Path
    folder: Path

    @property
    def output(self) -> Path:
        return self.folder / "data.duckdb"

    def load(self, text: str, *flags: object, status: int = 0, encoding: str = "utf-8") -> str:
        path = self.folder / "map.toml"
        path.write_text(text, encoding=encoding)
        result = tablemill("load", self.store, path, "-o", self.output, *flags)
        assert result.exit_code == status, result.output
        return result.output

    def draft(self, want: str, *flags: object) -> Result:
        return tablemill("map", self.store, "--want", want, *flags)

    def rows(self, query: str) -> list[tuple]:
        with duckdb.connect(self.output) as db:
            return db.sql(query).fetchall()

    def column(self, query: str) -> list:
        return [value for (value,) in self.rows(query)]
