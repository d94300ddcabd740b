"""Every relation of a catalog gives the same rows in the oldest DuckDB that the manual promises."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tablemill import sql
from tablemill.jobs.store.catalog import OLDEST_CLIENT
from tests.jobs.pdfs import SAMPLE

PYTHON = os.environ.get("TABLEMILL_OLDEST_PYTHON", "")
pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(not PYTHON, reason="TABLEMILL_OLDEST_PYTHON names no Python with DuckDB"),
]

RECORDS = SAMPLE.with_name("records")
FORM = "Client:,Acme\nIssued:,2024-03-05\nSum:,12.5\n\n\nItem,Qty\nBolt,3\nNut,4\nWasher,5\n"
CLIENT = """
import duckdb, json, sys
db = duckdb.connect(sys.argv[1], read_only=True)
names = db.sql("select table_schema || '.' || table_name from information_schema.tables")
rows = {name: sorted(map(repr, db.sql("from " + name).fetchall())) for (name,) in names.fetchall()}
print(json.dumps({"version": duckdb.__version__, "rows": rows}))
"""


def read_views(python, catalog):
    return json.loads(subprocess.check_output([python, "-c", CLIENT, catalog]))


def test_every_view_gives_the_same_rows_in_the_oldest_client(site):
    shutil.copytree(SAMPLE, site.share, dirs_exist_ok=True)
    shutil.copy(RECORDS / "appeals.pdf", site.share)
    (site.share / "form.csv").write_text(FORM)
    flags = "--format", "none", "--records", RECORDS / "appeals.toml"
    site.run(*flags)
    site.add("annual_report.pdf", "changed")  # so that a shard holds superseded rows
    site.run(*flags)

    old, new = (
        read_views(each, site.store / "catalog.duckdb") for each in (PYTHON, sys.executable)
    )
    assert f"v{old['version']}" == OLDEST_CLIENT
    assert [name for name in sql.names("views") if not old["rows"][f"main.{name}"]] == []
    assert old["rows"] == new["rows"]
