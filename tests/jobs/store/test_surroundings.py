"""A store's commands leave permissions, sources and the working folder as they found them."""

import stat
import tempfile
from pathlib import Path

from tests.jobs.sites import tablemill


def test_a_new_catalog_keeps_the_permissions_of_the_old(site):
    site.run()
    catalog = site.store / "catalog.duckdb"
    catalog.chmod(0o640)
    site.run()
    assert stat.S_IMODE(catalog.stat().st_mode) == 0o640


def test_a_query_spills_to_a_private_temporary_folder(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    query = """
        set memory_limit = '30MB';
        set threads = 1;
        create temporary table long as select hash(range) from range(8_000_000);
        select path from duckdb_temporary_files() limit 1
    """
    spilled = Path(tablemill("sql", sample.store, query, "--format", "csv").stdout.split()[-1])
    assert spilled.parents[2] == Path(tempfile.gettempdir())
    assert stat.S_IMODE(spilled.parents[1].stat().st_mode) == 0o700
    assert not spilled.parent.exists() and not any(tmp_path.iterdir())


def test_write_refuses_a_folder_inside_a_source(site, tmp_path):
    site.add("a.pdf", "apple")
    site.run()
    (tmp_path / "link").symlink_to(site.share)
    for output in (site.share, site.share / "tables", tmp_path / "link/tables"):
        result = tablemill("write", site.store, "-o", output, "--format", "xlsx")
        assert result.exit_code == 1 and f"lies in the source {site.share}" in result.output
    assert [path.name for path in site.share.iterdir()] == ["a.pdf"]
    assert tablemill("write", site.store, "-o", tmp_path / "share2").exit_code == 0
