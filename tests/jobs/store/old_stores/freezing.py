"""Freeze a store with its sources, as the installed tablemill writes and reads it.

At a release that changes the store: `python -m tests.jobs.store.old_stores.freezing NAME.tar.xz`.
"""

import hashlib
import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

from duckdb import DuckDBPyConnection

import tablemill
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site

HOME = Path("/tmp/old_store")  # ids come from the sources' folder, so it must always be this one
RELATIONS = """
    select schema_name || '.' || view_name from duckdb_views() where not internal
    union select 'main.runs'
"""
OLD_MTIME = 1_700_000_000  # in whole seconds, which is all that an archive is sure to keep


def rows_of(db: DuckDBPyConnection, relation: str, columns: list[str]) -> list[tuple]:
    texts = ", ".join(f'"{name}"::varchar' for name in columns)
    return db.sql(f"select {texts} from {relation} order by all").fetchall()


def freeze(archive: Path) -> None:
    HOME.mkdir()
    site = Site(shutil.copytree(SAMPLE, HOME / "share"), HOME / "store")
    _live_two_nights(site)
    with tablemill.connect(site.store) as db:
        (HOME / "rows.json").write_text(json.dumps(_everything(db)))
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(HOME, ".")
    shutil.rmtree(HOME)


def _live_two_nights(site: Site) -> None:
    """Leave tables, sheets, records and corrections, and superseded, missing and failed files."""
    for name in ("appeals.pdf", "appeals.toml"):
        shutil.copy(SAMPLE.with_name("records") / name, site.share)
    (site.share / "stock.csv").write_text("Depot,In,Out\nNorth,10,4\nSouth,7,2\nTotal,17,6\n")
    site.add("changed.pdf", "apple")
    gone = site.add("gone.pdf", "bean")
    _night(site, status=0)
    site.add("changed.pdf", "avocado", n_pages=2)
    gone.unlink()
    (site.share / "broken.pdf").write_text("not a PDF")
    _correct(site)
    _night(site, status=3)


def _correct(site: Site) -> None:
    """Split one table and drop another."""
    entries = [
        ("split", "tender_monitoring.pdf", "page = 3"),
        ("drop", "changed.pdf", "page = 2\narea = [0, 0, 1000, 1000]"),
    ]
    with (site.store / "corrections.toml").open("w") as file:
        for action, name, place in entries:
            sha256 = hashlib.sha256((site.share / name).read_bytes()).hexdigest()
            file.write(f'[[{action}]]\ndocument = "{name}"\nsha256 = "{sha256}"\n{place}\n\n')


def _night(site: Site, status: int) -> None:
    for source in site.share.iterdir():
        os.utime(source, (OLD_MTIME, OLD_MTIME))
    site.run("--records", site.share / "appeals.toml", status=status)


def _everything(db: DuckDBPyConnection) -> dict[str, object]:
    found = {}
    for (relation,) in db.sql(RELATIONS).fetchall():
        columns = db.sql(f"from {relation}").columns
        found[relation] = {"columns": columns, "rows": rows_of(db, relation, columns)}
    return found


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
